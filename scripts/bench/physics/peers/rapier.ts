import Rapier from '@dimforge/rapier2d-deterministic-compat';
import { METRES_PER_UNIT as M, type Peer, RESTITUTION, STEP_SECONDS } from './world.ts';

await Rapier.init();

/** Its continuous collision detection is left off: on these shots it changes neither its time nor its error. */
export const rapier: Peer = {
  name: 'rapier',
  create(discs) {
    const world = new Rapier.World({ x: 0, y: 0 });
    world.timestep = STEP_SECONDS;
    const bodies = discs.map(({ x, y, vx, vy, radius, mass }) => {
      const description = Rapier.RigidBodyDesc.dynamic().lockRotations();
      const body = world.createRigidBody(description.setTranslation(x * M, y * M).setLinvel(vx * M, vy * M));
      const collider = Rapier.ColliderDesc.ball(radius * M);
      world.createCollider(collider.setMass(mass).setFriction(0).setRestitution(RESTITUTION), body);
      return body;
    });
    return {
      step: () => world.step(),
      read(index, motion) {
        const body = bodies[index];
        if (body.isSleeping()) return false;
        const position = body.translation();
        const velocity = body.linvel();
        motion.x = position.x / M;
        motion.y = position.y / M;
        motion.vx = velocity.x / M;
        motion.vy = velocity.y / M;
        return true;
      },
      setVelocity: (index, vx, vy) => bodies[index].setLinvel({ x: vx * M, y: vy * M }, false),
      setPosition: (index, x, y) => bodies[index].setTranslation({ x: x * M, y: y * M }, false),
      sleep: (index) => bodies[index].sleep(),
      remove: (index) => world.removeRigidBody(bodies[index]),
      free: () => world.free(),
    };
  },
};
