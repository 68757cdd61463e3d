import type { Body } from './body.ts';
import { detectEdges, detectPiece } from './detect.ts';
import { pathsMiss, ticksApart, ticksClearOfEdges } from './skip.ts';
import { tickOf } from './time.ts';

/** Fills in a body's forecast: its first contact from this tick on, if every body keeps its course. */
export function predict(body: Body, bodies: Body[], tick: number): void {
  body.next.clear();
  predictEdge(body, tick);
  for (const other of bodies) {
    if (other !== body && !pathsMiss(body, other)) predictPiece(body, other, tick);
  }
}

function predictEdge(body: Body, fromTick: number): void {
  for (let tick = fromTick; tick < body.restTick && tick <= tickOf(body.next.time); ) {
    body.seek(tick);
    const clear = ticksClearOfEdges(body);
    if (clear === 0) detectEdges(body, tick);
    tick += clear || 1;
  }
}

function predictPiece(a: Body, b: Body, fromTick: number): void {
  // Past b's own forecast there is no need to look: b will look for itself then.
  const lastTick = Math.min(Math.max(a.restTick, b.restTick) - 1, tickOf(b.next.time));
  for (let tick = fromTick; tick <= lastTick && tick <= tickOf(a.next.time); ) {
    a.seek(tick);
    b.seek(tick);
    const clear = ticksApart(a, b);
    if (clear === 0) detectPiece(a, b, tick);
    tick += clear || 1;
  }
}
