import { Circle, Settings, World } from 'planck';
import { METRES_PER_UNIT as M, type Peer, RESTITUTION, STEP_SECONDS } from './world.ts';

// Left alone, it makes slow collisions dead.
Settings.velocityThreshold = 0;

/** Continuous collision detection makes it more accurate, and slower. */
export function planck(continuous: boolean): Peer {
  return {
    name: continuous ? 'planck, continuous' : 'planck',
    create(discs) {
      const world = new World({ continuousPhysics: continuous });
      const bodies = discs.map(({ x, y, vx, vy, radius, mass }) => {
        const body = world.createDynamicBody({
          position: { x: x * M, y: y * M },
          linearVelocity: { x: vx * M, y: vy * M },
          fixedRotation: true,
          bullet: continuous,
        });
        const density = mass / (Math.PI * (radius * M) ** 2);
        body.createFixture(new Circle(radius * M), { density, friction: 0, restitution: RESTITUTION });
        return body;
      });
      return {
        step: () => world.step(STEP_SECONDS),
        read(index, motion) {
          const body = bodies[index];
          if (!body.isAwake()) return false;
          motion.x = body.getPosition().x / M;
          motion.y = body.getPosition().y / M;
          motion.vx = body.getLinearVelocity().x / M;
          motion.vy = body.getLinearVelocity().y / M;
          return true;
        },
        setVelocity: (index, vx, vy) => bodies[index].setLinearVelocity({ x: vx * M, y: vy * M }),
        setPosition: (index, x, y) => bodies[index].setPosition({ x: x * M, y: y * M }),
        sleep: (index) => bodies[index].setAwake(false),
        remove: (index) => world.destroyBody(bodies[index]),
        free() {},
      };
    },
  };
}
