// What the club's secretary does to the two friends' fixtures.
import { DAY } from '../../../api/core/clock.ts';
import { NAMES, type Name, rivalOf } from '../memory.ts';
import type { Fact } from '../truth.ts';
import type { World } from '../world.ts';
import { mayStartMatch } from './asking.ts';
import type { Kind, Scene, Step } from './step.ts';

async function startCup({ secretary, players }: World, name: string): Promise<void> {
  const terms = { name, kind: 'knock-out', plays: false, roundDays: 3, match: { turnDays: 1 } };
  const { id, code } = (await secretary.post('/api/competitions', terms).expect(201)).body;
  for (const each of NAMES) await players[each].post(`/api/competition-invites/${code}/accept`).expect(200);
  await secretary.post(`/api/competitions/${id}/start`).expect(200);
}

/** The newest fixture's match, until the secretary has ruled on it or it is a day old. */
function fixtureIn({ world, truth }: Scene): Fact[] {
  const match = truth.matches.findLast(({ competition }) => competition);
  if (!match || world.memory.rulings.has(match.id) || match.status === 'cancelled') return [];
  return match.endedAt && Date.parse(match.endedAt) < truth.now - DAY ? [] : [match];
}

const pathOf = ({ competition }: Fact): string => `/api/competitions/${competition?.id}`;

function award({ secretary, players, memory }: World, match: Fact, winner: Name): Step {
  return {
    text: `the fixture of match ${match.number} is awarded to ${winner}`,
    async take(): Promise<void> {
      const ruling = { winner: players[winner].id, reason: 'By the committee' };
      await secretary.put(`${pathOf(match)}/fixtures/1/award`, ruling).expect(200);
      memory.rulings.set(match.id, { how: 'awarded', winner });
    },
  };
}

function remove({ secretary, players, memory }: World, match: Fact, loser: Name): Step {
  return {
    text: `${loser} is removed from the competition of match ${match.number}`,
    async take(): Promise<void> {
      await secretary.delete(`${pathOf(match)}/entrants/${players[loser].id}`).expect(204);
      memory.rulings.set(match.id, { how: 'removed', winner: rivalOf(loser) });
    },
  };
}

const inPlay = (scene: Scene): Fact[] => fixtureIn(scene).filter(({ endedAt }) => !endedAt);

export const ORGANISING: Record<string, Kind> = {
  cup: {
    weight: 3,
    choices(scene) {
      const number = scene.truth.matches.length + 1;
      const take = (): Promise<void> => startCup(scene.world, `Cup ${number}`);
      return mayStartMatch(scene) && inPlay(scene).length === 0
        ? [{ text: `a fixture begins, as match ${number}`, take }]
        : [];
    },
  },
  award: {
    weight: 2,
    choices: (scene) => fixtureIn(scene).flatMap((match) => NAMES.map((name) => award(scene.world, match, name))),
  },
  remove: {
    weight: 1,
    choices: (scene) => inPlay(scene).flatMap((match) => NAMES.map((name) => remove(scene.world, match, name))),
  },
  extend: {
    weight: 2,
    choices: (scene) =>
      inPlay(scene).map((match) => ({
        text: `the round of match ${match.number} gets one more day`,
        take() {
          const finishBy = new Date(Date.parse(`${match.finishBy}`) + DAY).toISOString();
          return scene.world.secretary.patch(`${pathOf(match)}/rounds/1`, { finishBy }).expect(200);
        },
      })),
  },
};
