import type { Body } from './body.ts';
import { detectEdges, detectPiece } from './detect.ts';
import { mayMeetInTick, pathsMiss, ticksApart, ticksClearOfEdges } from './skip.ts';
import { TICK, tickOf } from './time.ts';

/** Fills in a body's forecast: its first contact from this tick on, if every body keeps its course. */
export function predict(body: Body, bodies: Body[], tick: number): void {
  body.next.clear();
  predictEdge(body, tick);
  for (const other of bodies) {
    if (other !== body && !pathsMiss(body, other)) predictPiece(body, other, tick);
  }
}

/**
 * The same, for the present tick only; failing that, it looks again in the next. Contacts come in bursts, and this
 * spares a long forecast that the next contact would spoil at once.
 */
export function predictTick(body: Body, bodies: Body[], tick: number): void {
  body.next.postpone((tick + 1) * TICK);
  body.seek(tick);
  if (ticksClearOfEdges(body) === 0) detectEdges(body, tick);
  for (const other of bodies) {
    other.seek(tick);
    if (mayMeetInTick(body, other) && other !== body) detectPiece(body, other, tick);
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
