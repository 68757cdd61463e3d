// What each command prints for a person, as lines.
import type { CommandName, MatchSummary, OutputOf } from '../../api/admin/commands.ts';
import type { FoundPlayer, PlayerDetails } from '../../api/admin/lookup.ts';
import type { ListedReport } from '../../api/admin/reports.ts';
import type { Stats } from '../../api/admin/stats.ts';
import type { CompetitionPlan, MemberLink } from '../../api/competitions/schemas.ts';
import { describeWebhook } from './webhook-status.ts';

type Cell = string | number | null;

/** Names go in the last column, which is not padded: a terminal may draw their letters at any width. */
function table(rows: Cell[][]): string[] {
  const texts = rows.map((row) => row.map((cell) => String(cell ?? '-')));
  const widths = texts[0].map((_, column) => Math.max(...texts.map((row) => row[column].length)));
  return texts.map((row) =>
    row
      .map((text, column) => text.padEnd(widths[column]))
      .join('  ')
      .trimEnd(),
  );
}

const MORE = 'There are more. Raise --limit to see them.';

function listed(heading: string[], rows: Cell[][], more: boolean, none: string): string[] {
  return rows.length === 0 ? [none] : [...table([heading, ...rows]), ...(more ? [MORE] : [])];
}

const time = (iso: string): string => `${iso.slice(0, 10)} ${iso.slice(11, 16)}`;

export const who = ({ id, name }: { id: string; name: string }): string => `"${name}" (${id})`;

function span(seconds: number | null): string {
  if (seconds === null) return 'no turns yet';
  if (seconds < 120) return `${seconds} s`;
  return seconds < 7200 ? `${Math.round(seconds / 60)} min` : `${(seconds / 3600).toFixed(1)} h`;
}

function showStats(stats: Stats): string[] {
  const { days, pushes, medianWaitSeconds: waits } = stats;
  const lately = days.length === 1 ? 'today' : `in ${days.length} days`;
  const sent = `${pushes.delivered} of ${pushes.delivered + pushes.lost} ${lately}`;
  return [
    ...table([
      ['Players', `${stats.players}, of whom ${stats.activePlayers} seen ${lately}`],
      ['Matches', stats.matches],
      ...(['finished', 'abandoned', 'unfinished', 'cancelled', 'voided'] as const).map((end) => [
        `  ${end}`,
        stats[end],
      ]),
      ['Median wait for a turn', `anytime: ${span(waits.anytime)}; live: ${span(waits.live)}`],
      [
        'Pushes delivered',
        pushes.share === null ? `none sent ${lately}` : `${(pushes.share * 100).toFixed(1)}%, ${sent}`,
      ],
      ['Competitions', `${stats.competitions.all}, of which ${stats.competitions.unfinished} unfinished`],
      ['Open reports', stats.openReports],
    ]),
    '',
    ...table([
      ['Day (UTC)', 'New players', 'New matches', 'Finished', 'Abandoned'],
      ...days.map(({ day, players, matches, finished, abandoned }) => [day, players, matches, finished, abandoned]),
    ]),
  ];
}

const standing = ({ suspended, unlisted }: FoundPlayer): string | null =>
  [suspended && 'suspended', unlisted && 'unlisted'].filter(Boolean).join(', ') || null;

function showPlayer(player: PlayerDetails): string[] {
  const { record, matches, devices } = player;
  return table([
    ['Name', player.name],
    ['Id', player.id],
    ["Host's id", player.externalId],
    ['Joined (UTC)', time(player.createdAt)],
    ['Standing', standing(player) ?? 'good'],
    ['Open reports', player.openReports],
    ['Matches', `${matches.all}, of which ${matches.unfinished} unfinished`],
    ['Record', `won ${record.wins}, lost ${record.losses}, best streak ${record.bestStreak}`],
    ['Rating', player.rating],
    ['Recovery code', player.hasRecoveryCode ? 'yes' : 'no'],
    ...devices.map(({ label, lastSeenAt, notifications }) => [
      'Device',
      `${label}, seen ${time(lastSeenAt)}${notifications ? ', notified' : ''}`,
    ]),
  ]);
}

const teamIn = ({ players }: MatchSummary, team: number): string =>
  players
    .flatMap((player, seat) => (seat % 2 === team ? [player ? `"${player.name}"` : 'an open seat'] : []))
    .join(' & ');

export const sides = (match: MatchSummary): string => [teamIn(match, 0), teamIn(match, 1)].filter(Boolean).join(' v ');

const stageOf = ({ ending, status }: MatchSummary): string => ending ?? status;

function winnerOf(match: MatchSummary): string | null {
  const winner = match.status === 'over' ? (match.result?.winner ?? null) : null;
  return winner === null ? null : teamIn(match, winner);
}

function showMatch(match: MatchSummary): string[] {
  return table([
    ['Id', match.id],
    ['Game', `${match.rules}, ${match.pace}${match.rated ? ', rated' : ''}`],
    ['Status', stageOf(match)],
    ['Made (UTC)', time(match.createdAt)],
    ['Ended (UTC)', match.endedAt && time(match.endedAt)],
    ['Actions', match.seq],
    ['Won by', winnerOf(match) && `${winnerOf(match)} (${match.result?.reason})`],
    ...match.players.map((player, seat) => [`Seat ${seat}`, player ? who(player) : 'open']),
  ]);
}

function lengthOf(
  { rounds, fewestMatches, mostMatches }: Omit<CompetitionPlan, 'inGroups'>,
  roundDays: number,
): string {
  const each = fewestMatches === mostMatches ? mostMatches : `${fewestMatches} to ${mostMatches}`;
  return `rounds: ${rounds}, days: ${rounds * roundDays}, matches each: ${each}`;
}

const showLinks = (links: MemberLink[]): string[] =>
  listed(
    ['Player', 'Link', 'Name'],
    links.map(({ id, url, name }) => [id, url, `"${name}"`]),
    false,
    'Nobody was entered.',
  );

function showCompetition(view: OutputOf<'competition'>): string[] {
  const names = new Map<string | null, string>(view.entrants.map(({ id, name }) => [id, `"${name}"`]));
  const players = view.entrants.flatMap(({ players, withdrawn }) =>
    players.map((player) => ({ ...player, withdrawn })),
  );
  const noted = players.filter(({ unclaimed, withdrawn }) => unclaimed || withdrawn || view.match.seats === 4);
  const { plan } = view;
  const inPlay = view.fixtures.filter(({ status }) => status === 'playing');
  return [
    ...table([
      ['Competition', who(view)],
      ['Status', `${view.kind}, ${view.status}`],
      ['Organiser', view.organiser && who(view.organiser)],
      ['Won by', names.get(view.winner) ?? null],
      ...(plan ? [['If started', lengthOf(plan, view.roundDays)]] : []),
      ...(plan?.inGroups ? [['With --groups', lengthOf(plan.inGroups, view.roundDays)]] : []),
      ...inPlay.map(({ round, matchId, players }) => [
        `Round ${round}`,
        `${matchId}, ${players.map((id) => names.get(id)).join(' v ')}`,
      ]),
    ]),
    '',
    ...listed(
      ['Id', 'Played', 'Won', 'Name'],
      view.standings.map(({ playerId, played, won }) => [playerId, played, won, names.get(playerId) ?? null]),
      false,
      'No entrants.',
    ),
    ...view.groups.map(
      (rows, group) => `Group ${group + 1}: ${rows.map(({ playerId }) => names.get(playerId)).join(', ')}`,
    ),
    ...(noted.length > 0
      ? [
          '',
          ...table([
            ['Player', 'Link', 'In it', 'Name'],
            ...noted.map(({ id, unclaimed, withdrawn, name }) => [
              id,
              unclaimed ? 'not opened' : null,
              withdrawn ? 'no' : 'yes',
              `"${name}"`,
            ]),
          ]),
        ]
      : []),
  ];
}

function showReport({
  id,
  createdAt,
  closedAt,
  player,
  reporter,
  matchId,
  messageId,
  reason,
  quote,
  byKey,
}: ListedReport): string[] {
  return table([
    ['Report', `${id}, ${time(createdAt)} UTC${closedAt ? `, closed ${time(closedAt)}` : ''}`],
    ['  About', `${who(player)}${player.nameThen === player.name ? '' : `, then called "${player.nameThen}"`}`],
    ['  From', who(reporter)],
    ['  Seen in', matchId ? `match ${matchId}` : 'a top list'],
    ...(messageId === null ? [] : [['  Message', messageId]]),
    ...(quote === null ? [] : [[messageId ? '  They wrote' : '  They asked or answered', quote]]),
    ...(byKey
      ? [['  By key', 'Done from a seat that a link gave. Its sender, who may be the reporter, holds the key too.']]
      : []),
    ['  Reason', reason],
  ]);
}

const outcome =
  (state: string) =>
  ({ player, changed }: OutputOf<'unlist'>): string[] => [
    `${who(player)} ${changed ? 'is now' : 'was already'} ${state}.`,
  ];

export const DISPLAYS: { [Name in CommandName]: (output: OutputOf<Name>) => string[] } = {
  stats: showStats,
  player: showPlayer,
  match: showMatch,

  find: ({ players, more }) =>
    listed(
      ['Id', 'Joined (UTC)', 'Standing', "Host's id", 'Name'],
      players.map((player) => [player.id, time(player.createdAt), standing(player), player.externalId, player.name]),
      more,
      'Nobody has that in their name, or as their id.',
    ),

  matches: ({ matches, more }) =>
    listed(
      ['Id', 'Made (UTC)', 'Rules', 'Status', 'Players'],
      matches.map((match) => {
        const winner = winnerOf(match);
        return [
          match.id,
          time(match.createdAt),
          match.rules,
          stageOf(match),
          sides(match) + (winner ? `, won by ${winner}` : ''),
        ];
      }),
      more,
      'No matches.',
    ),

  competition: showCompetition,
  organise: (view) => [`Made ${who(view)}. Its code is ${view.code}.`],
  pair: showCompetition,
  start: showCompetition,
  withdraw: showCompetition,
  reinstate: showCompetition,
  enter: ({ entrants }) => showLinks(entrants.flatMap(({ players }) => players)),
  reissue: (link) => showLinks([link]),
  substitute: (link) => showLinks([link]),
  links: ({ csv }) => csv.trimEnd().split('\r\n'),
  // A terminal is sent no marks of direction.
  late: ({ text }) => text.replace(/[\u2068\u2069]/g, '').split('\n'),

  'check-list': ({ entrants, ignored }) => [
    ...table([
      ['Line', 'In it already', 'Name'],
      ...entrants.map(({ line, entered, names }) => [line, entered ? 'yes' : null, `"${names.join(' & ')}"`]),
    ]),
    ...(ignored.length > 0 ? [`Lines left out: ${ignored.join(', ')}.`] : []),
  ],

  competitions: ({ competitions, more }) =>
    listed(
      ['Id', 'Made (UTC)', 'Kind', 'Status', 'Entrants', 'Name'],
      competitions.map((each) => [each.id, time(each.createdAt), each.kind, each.status, each.entrantCount, each.name]),
      more,
      'No competitions.',
    ),

  cancel: ({ competition, changed }) => [`${who(competition)} ${changed ? 'is now' : 'was already'} cancelled.`],
  retitle: ({ competition: { id, name }, changed }) => [
    `The competition ${id} ${changed ? 'is now' : 'was already'} called "${name}".`,
  ],

  recover: ({ player, code }) => [
    `Recovery code for ${who(player)}: ${code}`,
    'They type it under "I already play". It works until they make a new one, which they should.',
    ...(player.suspended ? ['They are suspended, so it will be refused until that is lifted.'] : []),
  ],

  rename: ({ player, changed }) => [
    `The player ${player.id} ${changed ? 'is now' : 'was already'} called "${player.name}".`,
  ],
  unlist: outcome('off the top lists'),
  relist: outcome('allowed on the top lists'),
  unsuspend: outcome('allowed to play'),

  suspend: (done) => [
    ...outcome('suspended')(done),
    ...(done.voided > 0 ? [`Matches voided: ${done.voided}.`] : []),
    ...(done.unfinished > 0
      ? [`Unfinished matches: ${done.unfinished}. Their clocks run on; --void-matches ends them.`]
      : []),
  ],

  webhook: (status) => [describeWebhook(status)],
  'resume-webhook': (status) => [describeWebhook(status)],
  'discard-webhook': ({ discarded }) => [`Events deleted: ${discarded}.`],

  delete: ({ id }) => [`The player ${id} is deleted.`],
  void: ({ match, changed }) => [`The match ${sides(match)} ${changed ? 'is now' : 'was already'} ${stageOf(match)}.`],
  close: ({ id, changed }) => [`The report ${id} ${changed ? 'is now' : 'was already'} closed.`],

  messages: ({ messages, more }) =>
    listed(
      ['Id', 'When (UTC)', 'Match', 'Text'],
      messages.map(({ id, createdAt, matchId, text }) => [id, time(createdAt), matchId, text]),
      more,
      'No messages.',
    ),

  'delete-message': ({ changed }) => [`The message ${changed ? 'is now' : 'was already'} deleted.`],
  'delete-question': ({ changed }) => [
    changed ? 'The question and any answer are deleted.' : 'The match has no question or answer to delete.',
  ],

  reports: ({ reports, more }) =>
    reports.length === 0
      ? ['No reports.']
      : [...reports.flatMap((report) => [...showReport(report), '']), ...(more ? [MORE] : [])],

  log: ({ acts, more }) =>
    listed(
      ['When (UTC)', 'By', 'Act', 'Player or match', 'Detail'],
      acts.map(({ at, by, act, playerId, matchId, detail, note }) => [
        ...[time(at), by, act, playerId ?? matchId],
        [detail, note && `note: ${note}`].filter(Boolean).join('; '),
      ]),
      more,
      'Nothing has been logged.',
    ),
};
