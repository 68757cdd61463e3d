import type { Test } from 'supertest';
import type { CompetitionView, FixtureView, NewCompetition, Roster } from '../../../api/competitions/schemas.ts';
import { type Caller, signUp, type TestPlayer } from '../../../harness/players.ts';

const NAMES = ['Asha', 'Ben', 'Chitra', 'Dev', 'Esha', 'Farid', 'Gita', 'Hari'];

/** A competition with its entrants by seed. The first organises it. */
export class Contest {
  readonly id: string;
  readonly code: string;
  readonly path: string;
  readonly players: TestPlayer[];

  constructor({ id, code }: CompetitionView, players: TestPlayer[]) {
    this.id = id;
    this.code = code;
    this.path = `/api/competitions/${id}`;
    this.players = players;
  }

  player(id: string | null): TestPlayer {
    return this.players.find((player) => player.id === id) as TestPlayer;
  }

  async view(reader = this.players[0]): Promise<CompetitionView> {
    return (await reader.get(this.path).expect(200)).body;
  }

  async start(): Promise<CompetitionView> {
    return (await this.players[0].post(`${this.path}/start`).expect(200)).body;
  }

  async inPlay(): Promise<FixtureView[]> {
    return (await this.view()).fixtures.filter(({ status }) => status === 'playing');
  }

  /** The worse seed resigns. */
  async concede({ matchId, players }: FixtureView): Promise<void> {
    const loser = this.players.filter(({ id }) => players.includes(id))[1];
    await loser.post(`/api/matches/${matchId}/resignation`).expect(200);
  }

  /** All the matches in play end at once, until there are none. */
  async playOut(): Promise<CompetitionView> {
    for (let fixtures = await this.inPlay(); fixtures.length > 0; fixtures = await this.inPlay()) {
      await Promise.all(fixtures.map((fixture) => this.concede(fixture)));
    }
    return this.view();
  }
}

/** The entrants take turns at the servers' addresses. */
export async function openContest(urls: string[], size: number, terms: Partial<NewCompetition> = {}): Promise<Contest> {
  const nameAt = (seed: number): string => NAMES[seed] ?? `${NAMES[seed % NAMES.length]} Krishnan ${seed + 1}`;
  const players = await Promise.all(
    Array.from({ length: size }, (_, seed) => signUp(urls[seed % urls.length], nameAt(seed))),
  );
  const { body } = await players[0]
    .post('/api/competitions', { name: 'Club cup', kind: 'knock-out', ...terms })
    .expect(201);
  for (const player of players.slice(1)) await player.post(`/api/competition-invites/${body.code}/accept`).expect(200);
  return new Contest(body, players);
}

export const keyIn = ({ url }: { url: string }): string => new URL(url).hash.slice(1);

export const sendList = (sender: Caller, path: string, list: string | Buffer): Test =>
  sender.post(path).type('csv').send(list);

export type Club = {
  id: string;
  path: string;
  organiser: TestPlayer;
  roster: Roster['entrants'];
  view(): Promise<CompetitionView>;
};

/** A competition of the members in a list, whose organiser does not play. */
export async function openClub(url: string, list: string, terms: Partial<NewCompetition> = {}): Promise<Club> {
  const organiser = await signUp(url, 'Secretary');
  const { id } = (
    await organiser
      .post('/api/competitions', { name: 'Club cup', kind: 'knock-out', plays: false, ...terms })
      .expect(201)
  ).body;
  const path = `/api/competitions/${id}`;
  const { entrants } = (await sendList(organiser, `${path}/roster`, list).expect(201)).body;
  return { id, path, organiser, roster: entrants, view: async () => (await organiser.get(path).expect(200)).body };
}
