import type { Side, Team } from '../types.ts';

/** Partners face each other, so a seat's team is its number mod 2. */
export function teamOf(seat: number): Team {
  return seat % 2 === 0 ? 0 : 1;
}

/** Two seats sit at sides 0 and 2; four sit at sides 0 to 3. */
export function sideOf(seat: number, seats: number): Side {
  return (seats === 2 ? seat * 2 : seat) as Side;
}

export function nextSeat(seat: number, seats: number): number {
  return (seat + 1) % seats;
}
