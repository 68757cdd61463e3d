// As much of STUN (RFC 8489) as it takes to ask a server one thing at a time.
import { createHash, createHmac, randomBytes } from 'node:crypto';
import { createSocket } from 'node:dgram';
import { on, once } from 'node:events';
import net from 'node:net';
import tls from 'node:tls';
import type { IceAddress } from '../../api/core/ice-address.ts';

export const METHOD = { binding: 0x001, allocate: 0x003, refresh: 0x004 };
export const FIELD = {
  username: 0x06,
  integrity: 0x08,
  error: 0x09,
  lifetime: 0x0d,
  realm: 0x14,
  nonce: 0x15,
  transport: 0x19,
};

type Fields = Map<number, Buffer>;
type Login = { username: string; credential: string; challenge: Fields };
/** `error` is 0 on success. */
type Reply = { error: number; fields: Fields };
export type Ask = (method: number, fields?: Fields, login?: Login) => Promise<Reply>;

const COOKIE = Buffer.from('2112a442', 'hex');
const HEADER_BYTES = 20;
const INTEGRITY_BYTES = 24;
const RESEND_MS = 500;

const shorts = (first: number, second: number): Buffer => Buffer.from([first >> 8, first, second >> 8, second]);
const padding = (length: number): number => -length & 3;
const pack = ([type, value]: [number, Buffer]): Buffer =>
  Buffer.concat([shorts(type, value.length), value, Buffer.alloc(padding(value.length))]);

function encode(method: number, id: Buffer, fields: Fields, login?: Login): Buffer {
  const all = [...fields];
  if (login) {
    all.push([FIELD.username, Buffer.from(login.username)]);
    all.push(...[...login.challenge].filter(([type]) => type === FIELD.realm || type === FIELD.nonce));
  }
  const body = Buffer.concat(all.map(pack));
  const message = Buffer.concat([shorts(method, body.length + (login ? INTEGRITY_BYTES : 0)), COOKIE, id, body]);
  if (!login) return message;
  const key = createHash('md5').update(`${login.username}:${login.challenge.get(FIELD.realm)}:${login.credential}`);
  return Buffer.concat([message, pack([FIELD.integrity, createHmac('sha1', key.digest()).update(message).digest()])]);
}

function decode(message: Buffer): Reply {
  const fields: Fields = new Map();
  for (let at = HEADER_BYTES; at + 4 <= message.length; ) {
    const length = message.readUInt16BE(at + 2);
    fields.set(message.readUInt16BE(at), message.subarray(at + 4, at + 4 + length));
    at += 4 + length + padding(length);
  }
  const error = fields.get(FIELD.error);
  return { error: error ? (error[2] & 7) * 100 + error[3] : 0, fields };
}

/** Has one conversation with a server, which ends when the signal does. */
export async function talkTo<Value>(
  { transport, host, port }: IceAddress,
  signal: AbortSignal,
  talk: (ask: Ask) => Promise<Value>,
): Promise<Value> {
  const datagrams = transport === 'udp' ? createSocket(net.isIPv6(host) ? 'udp6' : 'udp4') : null;
  const servername = net.isIP(host) ? undefined : host;
  const socket = datagrams ?? (transport === 'tls' ? tls.connect({ host, port, servername }) : net.connect(port, host));
  // Whoever is waiting hears of an error too.
  socket.on('error', () => {});

  const ask: Ask = async (method, fields = new Map(), login = undefined) => {
    const id = randomBytes(12);
    const message = encode(method, id, fields, login);
    const send = (): unknown => ('send' in socket ? socket.send(message) : socket.write(message));
    const arriving = on(socket, datagrams ? 'message' : 'data', { signal });
    const resending = datagrams ? setInterval(send, RESEND_MS) : undefined;
    send();
    try {
      let heard = Buffer.alloc(0);
      for await (const [bytes] of arriving) {
        heard = datagrams ? bytes : Buffer.concat([heard, bytes]);
        const isOurs = heard.subarray(8, HEADER_BYTES).equals(id);
        if (isOurs && heard.length >= HEADER_BYTES + heard.readUInt16BE(2)) break;
      }
      return decode(heard);
    } finally {
      clearInterval(resending);
    }
  };

  try {
    datagrams?.connect(port, host);
    await once(socket, 'connect', { signal });
    return await talk(ask);
  } finally {
    if ('send' in socket) socket.close();
    else socket.destroy();
  }
}
