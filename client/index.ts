// `carrom-anytime/client`, for browsers and Node.
export type {
  CompetitionPage,
  CompetitionView,
  LateMessage,
  MemberLink,
  NewCompetition,
  Roster,
  RosterPreview,
} from '../api/competitions/schemas.ts';
export type {
  HostedCompetition,
  NewHostedCompetition,
} from '../api/host-apps/competition-schemas.ts';
export type {
  Changes,
  HostedMatch,
  HostedMatchPage,
  HostedProfile,
  MatchFilter,
  NewHostedMatch,
} from '../api/host-apps/schemas.ts';
export type { ClientMessage } from '../api/live/schemas.ts';
export type { MatchPage, NewMatch, View, WatchView } from '../api/matches/schemas.ts';
export type { CompetitionEvent, WebhookEvent } from '../api/notifications/webhook/schemas.ts';
export type { Player, SignedIn } from '../api/players/schemas.ts';
export type { Message, MessagePage, NewMessage } from '../api/social/messages/schemas.ts';
export type { Acknowledged, ClientOptions, Move } from './caller.ts';
export { Client } from './client.ts';
export { ApiError } from './errors.ts';
export type { Connection, Following, FollowOptions, LiveMessage } from './follow.ts';
export type { FrameMessage } from './frame.ts';
export type { Update } from './mirror.ts';
export type { RequestOptions } from './routes.ts';
export { ServiceClient, type ServiceOptions } from './service.ts';
export { verifyWebhook, WebhookError } from './webhook.ts';
