// Who is holding things up, as a message for the club's chat.
import { localeOf } from '../../common/format-message.ts';
import { DAY, HOUR, SECOND } from '../core/clock.ts';
import { Problem } from '../core/problems.ts';
import { randomToken } from '../core/secrets.ts';
import { listed, messages, named } from '../core/text/messages.ts';
import type { MatchContext } from '../matches/change.ts';
import { type Asker, changeFor } from './change.ts';
import { type Competition, type Draft, hasEnded, isDoubles, isInPlay, type Member, seatingOf } from './competition.ts';
import { labelsOf } from './labels.ts';
import type { LateMessage } from './schemas.ts';
import { readWaiting } from './waiting.ts';

const lateText = messages('late', {
  waiting: '{competition}: these matches are waiting for a turn.',
  nobody: '{competition}: nobody is late.',
  unclaimed: 'Yet to open their link: {names}',
  standings: 'Standings: {url}',
});

/** Someone is late once they have held a turn for a day, or for this share of a short round. */
const LATE_SHARE = 1 / 4;

function lengthIn(language: string, seconds: number): string {
  const hours = (seconds * SECOND) / HOUR;
  const [unit, amount] = hours >= 48 ? ['day', hours / 24] : ['hour', hours];
  return Math.floor(amount).toLocaleString(localeOf(language), { style: 'unit', unit, unitDisplay: 'long' });
}

/** By player. Namesakes in singles are told apart as they are in the table. */
function namesIn(competition: Competition): Map<string, string> {
  const labels = labelsOf(competition.entrants);
  const nameOf = (id: string, { name }: Member): string => (isDoubles(competition) ? name : (labels.get(id) as string));
  return new Map(
    competition.entrants.flatMap(({ id, members }) => members.map((each) => [each.playerId, nameOf(id, each)])),
  );
}

async function findLate({ prisma }: MatchContext, { competition, now }: Draft): Promise<Map<string, number>> {
  const inPlay = competition.fixtures.filter(isInPlay);
  const waiting = await readWaiting(
    prisma,
    inPlay.map(({ matchId }) => matchId as string),
  );
  const waits = inPlay.flatMap((fixture): [string, number][] => {
    const held = waiting.get(fixture.matchId as string);
    if (!held || now - held.since < Math.min(DAY, competition.roundDays * DAY * LATE_SHARE)) return [];
    return [[seatingOf(competition, fixture)[held.heldBy].playerId, Math.floor((now - held.since) / SECOND)]];
  });
  // Of someone's several waits, the longest is set last.
  return new Map(waits.sort((a, b) => a[1] - b[1]));
}

/** It makes the link to follow the competition, if there is none. */
export async function lateMessage(context: MatchContext, asker: Asker, language: string): Promise<LateMessage> {
  const draft = await changeFor(context, asker, (draft) => {
    if (hasEnded(draft.competition)) throw new Problem('competition_ended');
    draft.competition.followToken ??= randomToken();
    return draft;
  });
  const { competition } = draft;
  const names = namesIn(competition);
  const player = (playerId: string): { id: string; name: string } => ({
    id: playerId,
    name: names.get(playerId) as string,
  });
  const late = [...(await findLate(context, draft))]
    .map(([playerId, seconds]) => ({ ...player(playerId), seconds }))
    .sort((a, b) => b.seconds - a.seconds);
  const unclaimed = competition.entrants
    .flatMap(({ members, withdrawn }) => (withdrawn ? [] : members))
    .flatMap((member) => (member.unclaimed ? player(member.playerId) : []));
  const url = `${asker.origin}/follow/${competition.followToken}`;

  const say = lateText(language);
  const lines = [
    say(late.length > 0 ? 'waiting' : 'nobody', { competition: named(competition.name, language) }),
    ...late.map(({ name, seconds }) => `• ${named(name, language)}: ${lengthIn(language, seconds)}`),
    ...(unclaimed.length > 0
      ? [
          say('unclaimed', {
            names: listed(
              unclaimed.map(({ name }) => named(name, language)),
              language,
            ),
          }),
        ]
      : []),
    say('standings', { url }),
  ];
  return { late, unclaimed, url, text: lines.join('\n') };
}
