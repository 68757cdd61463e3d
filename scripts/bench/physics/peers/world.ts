/** In board units and seconds. */
export type Motion = { x: number; y: number; vx: number; vy: number };
export type Disc = Motion & { radius: number; mass: number };

export const STEP_SECONDS = 1 / 240;
export const RESTITUTION = 0.92;

/** Box2D and Rapier are tuned for bodies of 0.1 to 10 metres, so a coin becomes 0.31 across. */
export const METRES_PER_UNIT = 0.01;

/** A general engine holding frictionless discs that cannot spin, known by their places in the list it was given. */
export type World = {
  step(): void;
  /** Fills in `motion`, unless the disc is asleep. */
  read(index: number, motion: Motion): boolean;
  setVelocity(index: number, vx: number, vy: number): void;
  setPosition(index: number, x: number, y: number): void;
  sleep(index: number): void;
  remove(index: number): void;
  free(): void;
};

export type Peer = { name: string; create(discs: Disc[]): World };
