import { Duplex } from 'node:stream';
import type { Engine } from './engine.ts';

const TERMINATE = 0x58;

/** Stands in for node-postgres's socket, and hands its bytes straight to PGlite. */
export function wireTo(engine: Pick<Engine, 'start' | 'exchange'>): Duplex {
  function send(bytes: Buffer, done: (error?: Error) => void): void {
    if (bytes.length === 5 && bytes[0] === TERMINATE) {
      // The session outlives its client.
      stream.push(null);
      done();
      return;
    }
    engine.exchange(bytes).then((answer) => {
      const copy = Buffer.from(answer);
      // Through the event loop, or a run of queries would starve every socket and timer.
      setImmediate(() => {
        if (copy.length > 0) stream.push(copy);
        done();
      });
    }, done);
  }

  const stream: Duplex = new Duplex({
    read(): void {},
    write: (chunk, _encoding, done) => send(chunk, done),
    writev: (chunks, done) => send(Buffer.concat(chunks.map(({ chunk }) => chunk)), done),
  });
  const ignore = (): void => {};
  return Object.assign(stream, {
    connect: () =>
      engine.start().then(
        () => stream.emit('connect'),
        (error) => stream.destroy(error),
      ),
    setTimeout: ignore,
    setNoDelay: ignore,
    setKeepAlive: ignore,
    ref: ignore,
    unref: ignore,
  });
}
