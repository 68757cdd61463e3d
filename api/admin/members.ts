// The operator does for a club what its organiser could. The log has ids, and none of the names in a list.
import { admitPerson, readmit } from '../competitions/admission.ts';
import { type Asker, changeFor, type Decide } from '../competitions/change.ts';
import { entrantOf } from '../competitions/competition.ts';
import { createCompetition } from '../competitions/create.ts';
import { withdraw } from '../competitions/entries.ts';
import { lateMessage } from '../competitions/late.ts';
import { enterRoster, linkFor, substituteByName, unopenedLinks } from '../competitions/members.ts';
import { changeKind, start } from '../competitions/organise.ts';
import { makePairs } from '../competitions/pairs.ts';
import { type List, previewList } from '../competitions/roster/enter.ts';
import { decodeList } from '../competitions/roster/rows.ts';
import { type CompetitionView, newCompetitionSchema } from '../competitions/schemas.ts';
import { loadCompetition } from '../competitions/store.ts';
import { viewOf } from '../competitions/view.ts';
import { parseInput } from '../core/http/input.ts';
import { Problem } from '../core/problems.ts';
import { randomToken } from '../core/secrets.ts';
import { nearestLanguage } from '../core/text/languages.ts';
import { nameSchema } from '../players/schemas.ts';
import { type Act, type AdminContext, logAct } from './acts.ts';
import { requirePlayer } from './lookup.ts';

type Id = { id: string };
type OfPlayer = Id & { player: string };
type OfList = Id & { base64: string; skipEntered?: boolean };
type Terms = { name: string; kind: string; doubles?: boolean; roundDays: number; organiser?: string };

function asOperator(context: AdminContext, id: string, act: Act, player?: string): Asker {
  const { PUBLIC_URL, PORT } = context.settings;
  const detail = `competition ${id}${player ? `, ${player}` : ''}`;
  return {
    id,
    origin: PUBLIC_URL ?? `http://localhost:${PORT}`,
    secret: randomToken(),
    admit: (_, transaction) => logAct(transaction, context, { act, detail }),
  };
}

/** A player's id, a pair's, or the host app's for a player. */
async function idOf({ prisma }: AdminContext, given: string): Promise<string> {
  return (await prisma.player.findUnique({ where: { externalId: given }, select: { id: true } }))?.id ?? given;
}

async function alter(context: AdminContext, asker: Asker, decide: Decide): Promise<CompetitionView> {
  await changeFor(context, asker, decide);
  return viewOf(context, await loadCompetition(context.prisma, asker.id));
}

const listIn = ({ base64, skipEntered }: OfList): List => ({
  text: decodeList(Buffer.from(base64, 'base64')),
  entered: skipEntered ? 'skip' : 'add',
});

export const MEMBER_COMMANDS = {
  async organise(context: AdminContext, { name, kind, roundDays, doubles, organiser }: Terms) {
    const terms = parseInput(
      newCompetitionSchema,
      { name, kind, roundDays, match: { seats: doubles ? 4 : 2 } },
      'The competition',
    );
    const person = organiser && (await requirePlayer(context.prisma, organiser));
    const once = { owner: 'operator', key: undefined, body: terms };
    const made = await createCompetition(context, once, terms, async ({ competition }, transaction) => {
      if (person) competition.organiser = await admitPerson(transaction, person.id, competition.id);
      await logAct(transaction, context, { act: 'organise', detail: `competition ${competition.id}` });
    });
    return viewOf(context, made);
  },

  'check-list': async ({ prisma }: AdminContext, list: OfList) =>
    previewList(await loadCompetition(prisma, list.id), listIn(list)),
  enter: (context: AdminContext, list: OfList) =>
    enterRoster(context, asOperator(context, list.id, 'enter'), listIn(list)),
  links: (context: AdminContext, { id }: Id) => unopenedLinks(context, asOperator(context, id, 'links')),

  async reissue(context: AdminContext, { id, player }: OfPlayer) {
    const playerId = await idOf(context, player);
    return linkFor(context, asOperator(context, id, 'reissue', playerId), playerId, true);
  },

  async pair(context: AdminContext, { id, player, partner }: Id & { player?: string; partner?: string }) {
    if (player && !partner)
      throw new Problem('malformed', 'Name both players, or neither to draw the pairs at random.');
    const ids = player && partner ? [await idOf(context, player), await idOf(context, partner)] : undefined;
    return alter(context, asOperator(context, id, 'pair'), (draft) => makePairs(draft, ids));
  },

  start: (context: AdminContext, { id, groups }: Id & { groups?: boolean }) =>
    alter(context, asOperator(context, id, 'start'), (draft) => {
      if (groups) changeKind(draft.competition, 'groups');
      start(draft);
    }),

  async withdraw(context: AdminContext, { id, player }: OfPlayer) {
    const playerId = await idOf(context, player);
    return alter(context, asOperator(context, id, 'withdraw', playerId), (draft) => {
      entrantOf(draft.competition, playerId);
      withdraw(draft, playerId, { forGood: true });
    });
  },

  async reinstate(context: AdminContext, { id, player }: OfPlayer) {
    const playerId = await idOf(context, player);
    return alter(context, asOperator(context, id, 'reinstate', playerId), (draft, transaction) =>
      readmit(draft, transaction, playerId),
    );
  },

  async substitute(context: AdminContext, { id, player, name }: OfPlayer & { name: string }) {
    const named = { playerId: await idOf(context, player), name: parseInput(nameSchema, name, 'The name') };
    return substituteByName(context, asOperator(context, id, 'substitute', named.playerId), named);
  },

  late: (context: AdminContext, { id, language }: Id & { language?: string }) =>
    lateMessage(context, asOperator(context, id, 'late'), nearestLanguage(language ?? null)),
};
