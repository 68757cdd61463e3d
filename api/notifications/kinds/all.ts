import { COMPETITION_KINDS } from './competition.ts';
import { defineKind, type Envelope, type Kind } from './define.ts';
import { MATCH_KINDS } from './match.ts';

/** A kind's name is the `type` of its webhook event. */
const KINDS = {
  ...MATCH_KINDS,
  ...COMPETITION_KINDS,
  /** It has no match, so no seat that was taken by key is sent it. */
  'seat.taken': defineKind<{ device: string }>({
    mutedBy: 'seat',
    words: ({ say }, { device }) => ({ title: say('seatTaken'), body: say('seatTakenDetail', { device }) }),
  }),
  /** A row of `mail_requests`, which only mail carries, in words of its own. */
  'mail.request': defineKind<{ requestId: string }>({
    mutedBy: null,
    isAskedFor: true,
    words: () => ({ title: '', body: '' }),
  }),
  test: defineKind({
    mutedBy: 'test',
    words: ({ say }) => ({ title: say('test'), body: say('testDetail') }),
  }),
};

type Kinds = typeof KINDS;

/** A kind's name with its details. */
export type Content = {
  [Name in keyof Kinds]: { kind: Name } & (Kinds[Name] extends Kind<infer Details> ? Details : never);
}[keyof Kinds];

/** Something that one player is to be told. */
export type Notification = Envelope & Content;

export const kindOf = ({ kind }: Notification): Kind<unknown> => KINDS[kind];
