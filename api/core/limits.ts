/** Every size, count and period. The API reference prints this table and the next as they stand. */
export const LIMITS = {
  headerBytes: { value: 65_536, what: "Bytes in a request's address and headers together" },
  bodyBytes: { value: 16_384, what: 'Bytes in a request body' },
  recordBodyBytes: { value: 262_144, what: 'Bytes in a win against the computer, or an attempt at a daily board' },
  messageBodyBytes: { value: 32_768, what: 'Bytes in a request that sends a message' },
  dailyActions: { value: 1000, what: 'Shots in an attempt at a daily board' },
  dailyGraceDays: { value: 2, what: 'Days after a day has ended everywhere in which its score still joins a streak' },
  nesting: { value: 32, what: 'Levels of objects and lists in a body, or in a message to the socket' },
  nameCharacters: { value: 24, what: 'Visible characters in a name' },
  nameCodeUnits: { value: 400, what: 'UTF-16 code units in a name, marks and joiners included' },
  textCharacters: { value: 280, what: "Visible characters in a message, a question, an answer or an award's reason" },
  textCodeUnits: { value: 4000, what: "UTF-16 code units in any of those, or in a competition's name" },
  keyCharacters: { value: 200, what: 'Characters in an Idempotency-Key or an externalId' },
  reasonCharacters: { value: 500, what: "Visible characters in a report's reason, or an operator's note" },
  metadataBytes: { value: 2048, what: "Bytes of JSON in a match's metadata" },
  metadataDepth: { value: 8, what: "Levels of nesting in a match's metadata" },
  endpointCharacters: { value: 2000, what: 'Characters in a push endpoint' },
  pageSize: { value: 100, what: 'Matches or messages in one page of a list' },
  topPlayers: { value: 50, what: 'Rows in each list of top players' },
  opponents: { value: 100, what: 'Past opponents listed, the most recent first' },

  unfinishedMatches: { value: 1000, what: 'Matches that one player may have open or in play' },
  unansweredChallenges: { value: 3, what: 'Challenges from one player that another has not yet answered' },
  devices: { value: 20, what: 'Devices signed in per player; one more signs out the least recently used' },
  blocks: { value: 1000, what: 'Players that one player may block' },
  messagesPerMatch: { value: 2000, what: 'Messages from one player in one match' },
  burstMinutes: { value: 60, what: "Minutes in which a match's unread messages raise at most three alerts" },
  turnDaysLeft: { value: 30, what: 'Days that a turn can have left after more time is given' },
  awayDays: { value: 30, what: 'Days for which a player may be away in any year' },
  repeatedAlerts: { value: 3, what: 'Alerts a day that one player can raise for another by repeating one thing' },

  leagueEntrants: { value: 32, what: 'Entrants in a league' },
  knockOutEntrants: { value: 256, what: 'Entrants in a knock-out' },
  competitionNameCharacters: { value: 60, what: "Visible characters in a competition's name" },
  unfinishedCompetitions: { value: 50, what: 'Unfinished competitions that one player may organise or be in' },
  roundDays: { value: 60, what: "Days for each of a competition's rounds" },
  correctionDays: { value: 7, what: "Days after a competition's end in which a result can be corrected" },
  extensionDays: { value: 365, what: 'Days by which a competition can be extended in all' },
  matchesPerFixture: { value: 3, what: 'Matches made for one fixture, when they give no result' },

  goneDays: { value: 30, what: 'Days without a move until the waiting side may end a match with no time limit' },
  stoppedClockDays: { value: 3, what: 'Days a turn in a rated match whose shot clock has been stopped' },
  inviteDays: { value: 30, what: 'Days until an unused invite expires' },
  reminderHours: { value: 48, what: 'Hours until the one reminder, in a match with no time limit' },
  sessionDays: { value: 400, what: 'Days without a visit until a session ends' },
  frameSessionHours: { value: 24, what: "Hours without use until a framed page's session ends" },
  linkCodeMinutes: { value: 10, what: 'Minutes for which a link code works' },
  ticketSeconds: { value: 60, what: 'Seconds for which a ticket works' },
  turnCredentialMinutes: { value: 60, what: 'Minutes for which TURN credentials work' },
  callAfterMatchMinutes: {
    value: 60,
    what: 'Minutes after a match in which a player who is alone in it gets TURN credentials',
  },
  pushDays: { value: 7, what: 'Days for which a push is retried, and kept by the push service' },
  pushPostponedMinutes: { value: 2, what: 'Minutes for which a push waits while its player has the match in view' },
  deliverySeconds: { value: 10, what: 'Seconds that a push service has to answer' },
  webhookSeconds: { value: 15, what: 'Seconds that a webhook receiver has to answer' },
  webhookDays: { value: 7, what: 'Days for which an event is sent again' },

  timeoutsInARow: { value: 3, what: 'Shot clocks run out in a row that forfeit a live match' },
  searchSeconds: { value: 5, what: 'Seconds without a poll until a quick match search lapses' },
  quickMatchStartSeconds: { value: 60, what: 'Seconds that both have to open a quick match before it is cancelled' },
  pollPresenceSeconds: { value: 10, what: 'Seconds for which a polling page counts as present' },

  socketMessageBytes: { value: 7000, what: 'Bytes in a message to the socket' },
  socketMessagesPerSecond: { value: 200, what: 'Messages a second on one socket; more close it' },
  aimsPerSecond: { value: 30, what: 'Aims a second that are passed on from one socket; more are dropped' },
  socketSignalsPerMinute: {
    value: 600,
    what: 'Signals and changes of visibility a minute on one socket; more close it',
  },
  socketBacklogBytes: { value: 262_144, what: 'Unread bytes at which a slow socket is closed' },
  heartbeatSeconds: { value: 10, what: 'Seconds between heartbeats; a socket that misses one is closed' },
  socketsPerPlayer: { value: 20, what: 'Sockets open per player, across all nodes' },
  watchersPerMatch: { value: 200, what: "Watchers' sockets per match, across all nodes" },
  socketsPerNode: { value: 20_000, what: 'Sockets open on one node' },
  requestsInFlight: { value: 512, what: 'Requests that one node works on at once; more get 503' },
  recordsInFlight: { value: 8, what: 'Wins against the computer that one node checks or queues; more get 503' },
  recordCheckSeconds: {
    value: 60,
    what: 'Seconds that the check of one win against the computer may take; a slower one gets 503',
  },
} as const;

export const limit = Object.fromEntries(Object.entries(LIMITS).map(([name, { value }]) => [name, value])) as Record<
  keyof typeof LIMITS,
  number
>;

/** Counted in the database, so they hold across nodes. An IPv6 address counts as its /64. */
export const RATES = {
  playerRequests: { count: 1200, seconds: 60, what: 'Requests per player' },
  strangerRequests: { count: 3000, seconds: 60, what: 'Requests without a session, per address' },
  newPlayers: { count: 600, seconds: 3600, what: 'New players per address' },
  wrongGuesses: { count: 20, seconds: 3600, what: 'Wrong invite or link codes per player' },
  wrongCodes: { count: 1000, seconds: 86_400, what: 'Different wrong codes per address, from players or not' },
  wrongNetworkCodes: { count: 3000, seconds: 86_400, what: 'Different wrong codes per IPv6 /48' },
  newMatches: { count: 120, seconds: 3600, what: 'New matches per player' },
  newCompetitions: { count: 30, seconds: 3600, what: 'New competitions per player' },
  competitionChanges: {
    count: 1200,
    seconds: 3600,
    what: "Entries, withdrawals and an organiser's changes per player",
  },
  reactions: { count: 60, seconds: 60, what: 'Reactions per player' },
  messages: { count: 60, seconds: 60, what: 'Messages per player' },
  accountChanges: {
    count: 60,
    seconds: 3600,
    what: 'Renames, absences, link codes, recovery codes and exports per player',
  },
  reports: { count: 20, seconds: 3600, what: 'Reports made per player' },
  testPushes: { count: 30, seconds: 3600, what: 'Test pushes per player' },
  dailyAttempts: { count: 120, seconds: 3600, what: 'Attempts at daily boards sent per player' },
  computerWins: { count: 60, seconds: 3600, what: 'Wins against the computer sent per player' },
} as const;

export type RateName = keyof typeof RATES;
