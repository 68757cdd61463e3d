import { once } from 'node:events';
import { type AddressInfo, connect, createServer, type Socket } from 'node:net';

export type BadNetwork = {
  url: string;
  port: number;
  /** Where new connections go, on 127.0.0.1. */
  target: number;
  /** Holds everything back for this long, each way. */
  delayMs: number;
  /** Refuses WebSockets, as some office networks do. */
  blocksSockets: boolean;
  /** Breaks any connection that sends something, as if there were no signal. */
  isDown: boolean;
  /** Passes nothing on, not even a close, while every connection goes on looking open. */
  stall(): void;
  /** Ends a stall, and delivers what it held. */
  resume(): void;
  /** Breaks every connection that is open now. */
  cut(): void;
  /**
   * Passes on the next HTTP request that matches, and breaks its connection when the answer comes: at once, which a
   * browser may meet by sending it again unasked, or after the headers. Resolves once it has.
   */
  loseAnswer(request: RegExp, when: 'at-once' | 'after-headers'): Promise<void>;
  stop(): Promise<void>;
};

const UPGRADE = /^upgrade: websocket/im;

/** A bad network in front of a port of this machine. It works on bytes, so it serves for HTTP, sockets or PostgreSQL. */
export async function startProxy(target: number): Promise<BadNetwork> {
  const sockets = new Set<Socket>();
  let flowing = Promise.resolve();
  let release: (() => void) | undefined;
  let loss: { request: RegExp; keepsHeaders: boolean; done(): void } | undefined;

  function loseAnswerIfWanted(near: Socket, far: Socket, request: Buffer): void {
    if (!loss?.request.test(request.toString('latin1'))) return;
    const { keepsHeaders, done } = loss;
    loss = undefined;
    far.removeAllListeners('data').once('data', (answer) => {
      near.end(answer.subarray(0, keepsHeaders ? answer.indexOf('\r\n\r\n') + 4 : 0));
      far.destroy();
      done();
    });
  }

  function carry(from: Socket, to: Socket): void {
    let queue = Promise.resolve();
    const inOrder = (step: () => void): void => {
      const delayed = proxy.delayMs > 0 && new Promise((resolve) => setTimeout(resolve, proxy.delayMs));
      queue = Promise.all([queue, delayed])
        .then(() => flowing)
        .then(step);
    };
    sockets.add(from);
    from.on('error', () => {});
    from.on('data', (bytes) => {
      if (proxy.isDown || (proxy.blocksSockets && UPGRADE.test(bytes.toString('latin1')))) from.destroy();
      else inOrder(() => to.write(bytes));
    });
    from.on('close', () => {
      sockets.delete(from);
      inOrder(() => to.destroySoon());
    });
  }

  const server = createServer({ noDelay: true }, (near) => {
    const far = connect({ port: proxy.target, host: '127.0.0.1', noDelay: true });
    carry(near, far);
    carry(far, near);
    near.on('data', (bytes) => loseAnswerIfWanted(near, far, bytes));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = server.address() as AddressInfo;

  const proxy: BadNetwork = {
    url: `http://127.0.0.1:${port}`,
    port,
    target,
    delayMs: 0,
    blocksSockets: false,
    isDown: false,
    stall(): void {
      if (!release) flowing = new Promise((resolve) => (release = resolve));
    },
    resume(): void {
      release?.();
      release = undefined;
    },
    cut(): void {
      for (const socket of sockets) socket.destroy();
    },
    loseAnswer: (request, when) =>
      new Promise((done) => {
        loss = { request, keepsHeaders: when === 'after-headers', done };
      }),
    async stop(): Promise<void> {
      const closed = once(server.close(), 'close');
      proxy.cut();
      await closed;
    },
  };
  return proxy;
}
