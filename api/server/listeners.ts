import { followMatches } from '../competitions/results.ts';
import { followAttendance } from '../competitions/waiting.ts';
import { tellSockets } from '../live/broadcasts.ts';
import type { Listener } from '../matches/change.ts';
import { queueNotifications } from '../notifications/matches.ts';
import { updateHeadToHead } from '../rankings/head-to-head.ts';
import { updateRanking } from '../rankings/settle.ts';
import { updateOfferQuotas } from '../social/alert-quota.ts';
import { passOnGreetings } from '../social/messages/greetings.ts';
import { noteStrangers } from '../social/messages/strangers.ts';
import { fileForPairs } from '../social/pairs/filing.ts';

/** The features that take a match's events, whether a server or a command has changed it. */
export const MATCH_LISTENERS: Listener[] = [
  tellSockets,
  queueNotifications,
  updateOfferQuotas,
  noteStrangers,
  passOnGreetings,
  // Before a fixture can be given another match.
  fileForPairs,
  // First, so that a result finds the time counted.
  followAttendance,
  followMatches,
  updateRanking,
  updateHeadToHead,
];
