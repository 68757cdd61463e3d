import Matter from 'matter-js';
import { type Peer, RESTITUTION, STEP_SECONDS } from './world.ts';

const { Bodies, Body, Composite, Engine, Resolver, Sleeping } = Matter;

// Its velocities are per sixtieth of a second, whatever the step.
const FRAMES = 60;

// Left alone, it makes slow collisions dead and does not let them wake a body.
Object.assign(Resolver, { _restingThresh: 0.001 });
Object.assign(Sleeping, { _motionWakeThreshold: 0 });

export const matter: Peer = {
  name: 'matter-js',
  create(discs) {
    const engine = Engine.create({ gravity: { x: 0, y: 0, scale: 0 }, enableSleeping: true });
    const bodies = discs.map(({ x, y, vx, vy, radius, mass }) => {
      const options = { restitution: RESTITUTION, friction: 0, frictionStatic: 0, frictionAir: 0, sleepThreshold: 1e9 };
      const body = Bodies.circle(x, y, radius, options);
      Body.setMass(body, mass);
      Body.setInertia(body, Infinity);
      Body.setVelocity(body, { x: vx / FRAMES, y: vy / FRAMES });
      return body;
    });
    Composite.add(engine.world, bodies);
    return {
      step: () => Engine.update(engine, 1000 * STEP_SECONDS),
      read(index, motion) {
        const { isSleeping, position, velocity } = bodies[index];
        if (isSleeping) return false;
        motion.x = position.x;
        motion.y = position.y;
        motion.vx = velocity.x * FRAMES;
        motion.vy = velocity.y * FRAMES;
        return true;
      },
      setVelocity: (index, vx, vy) => Body.setVelocity(bodies[index], { x: vx / FRAMES, y: vy / FRAMES }),
      setPosition: (index, x, y) => Body.setPosition(bodies[index], { x, y }),
      sleep: (index) => Sleeping.set(bodies[index], true),
      remove: (index) => Composite.remove(engine.world, bodies[index]),
      free: () => Engine.clear(engine),
    };
  },
};
