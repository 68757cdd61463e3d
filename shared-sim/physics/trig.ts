import { divRound } from './integer.ts';

export const TRIG_ONE = 1 << 28;
const PI_Q48 = 884279719003555n;

/** Sine and cosine times `TRIG_ONE`, of an angle in thousandths of a degree, at most half a turn either way. */
export function sinCos(angle: number): { sin: number; cos: number } {
  const radians = (BigInt(Math.abs(angle)) * PI_Q48) / 180000n;
  let sin = 0n;
  let cos = 0n;
  for (let k = 0, term = 1n << 48n; term > 0n; k++) {
    if (k % 2 === 0) cos += k % 4 === 0 ? term : -term;
    else sin += k % 4 === 1 ? term : -term;
    term = ((term * radians) >> 48n) / BigInt(k + 1);
  }
  return { sin: divRound(Number(angle < 0 ? -sin : sin), 1 << 20), cos: divRound(Number(cos), 1 << 20) };
}
