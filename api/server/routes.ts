import { mailRoutes } from '../account/mail/routes.ts';
import { playerRoutes } from '../account/routes.ts';
import { seatLinkRoutes } from '../account/seats/routes.ts';
import { signInRoutes } from '../account/sign-in-routes.ts';
import { adminRoutes } from '../admin/routes.ts';
import { memberRoutes } from '../competitions/member-routes.ts';
import { organiserRoutes } from '../competitions/organiser-routes.ts';
import { competitionRoutes } from '../competitions/routes.ts';
import type { ApiOf, Endpoints } from '../core/http/endpoint.ts';
import { hostedCompetitionRoutes } from '../host-apps/competition-routes.ts';
import { hostedMatchRoutes } from '../host-apps/match-routes.ts';
import { hostedMemberRoutes } from '../host-apps/member-routes.ts';
import { hostedPlayerRoutes } from '../host-apps/routes.ts';
import { callRoutes } from '../live/call-routes.ts';
import { quickMatchRoutes } from '../live/quick-match-routes.ts';
import { socketRoutes } from '../live/socket-routes.ts';
import { watchRoutes } from '../live/watch-routes.ts';
import { linkRoutes } from '../matches/links/routes.ts';
import { turnLinkRoutes } from '../matches/links/send-routes.ts';
import { playRoutes } from '../matches/play-routes.ts';
import { matchRoutes } from '../matches/routes.ts';
import { seatingRoutes } from '../matches/seating-routes.ts';
import { pushRoutes } from '../notifications/push/routes.ts';
import { deviceRoutes } from '../players/auth/routes.ts';
import { dailyRoutes } from '../rankings/daily/routes.ts';
import { rankingRoutes } from '../rankings/routes.ts';
import { messageRoutes } from '../social/messages/routes.ts';
import { opponentRoutes } from '../social/opponent-routes.ts';
import { pairRoutes } from '../social/pairs/routes.ts';
import { questionRoutes } from '../social/question-routes.ts';
import { reactionRoutes } from '../social/reaction-routes.ts';
import { rematchRoutes } from '../social/rematch-routes.ts';
import { waitingRoutes } from '../social/waiting-routes.ts';
import { pictureRoutes } from './pictures/routes.ts';
import { probeRoutes } from './probe-routes.ts';
import { referenceRoutes } from './reference/routes.ts';

export const ROUTES = {
  Players: playerRoutes,
  Devices: [...deviceRoutes, ...signInRoutes],
  Matches: matchRoutes,
  Seats: seatingRoutes,
  Play: playRoutes,
  Live: [...socketRoutes, ...callRoutes, ...quickMatchRoutes],
  Watching: watchRoutes,
  Links: [...turnLinkRoutes, ...linkRoutes, ...seatLinkRoutes, ...pictureRoutes],
  Together: [
    ...waitingRoutes,
    ...rematchRoutes,
    ...questionRoutes,
    ...reactionRoutes,
    ...opponentRoutes,
    ...pairRoutes,
  ],
  Messages: messageRoutes,
  Competitions: [...competitionRoutes, ...organiserRoutes, ...memberRoutes],
  Push: pushRoutes,
  Mail: mailRoutes,
  Records: rankingRoutes,
  'The operator': adminRoutes,
  'Host apps': [...hostedPlayerRoutes, ...hostedMatchRoutes, ...hostedCompetitionRoutes, ...hostedMemberRoutes],
  'The daily board': dailyRoutes,
  Server: [...probeRoutes, ...referenceRoutes((): Endpoints => ROUTES)],
};

/**
 * Every route by its method and path, as in `Api['POST /api/matches/:id/shots']`: its `body`, `query` and `answer`.
 * Each is undefined where the route has none, and an answer with no schema is unknown.
 */
export type Api = ApiOf<typeof ROUTES>;
