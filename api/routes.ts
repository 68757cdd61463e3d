import type { Route } from './http/route.ts';
import { integrationRoutes } from './integration/routes.ts';
import { liveRoutes } from './live/routes.ts';
import { watchRoutes } from './live/watch-routes.ts';
import { playRoutes } from './matches/play-routes.ts';
import { matchRoutes } from './matches/routes.ts';
import { seatingRoutes } from './matches/seating-routes.ts';
import { operationRoutes } from './operations/routes.ts';
import { deviceRoutes } from './players/device-routes.ts';
import { playerRoutes } from './players/routes.ts';
import { pushRoutes } from './push/routes.ts';
import { recordRoutes } from './records/routes.ts';
import { describeApi, type OpenApiDocument } from './reference/openapi.ts';
import { referenceRoutes } from './reference/routes.ts';
import { socialRoutes } from './social/routes.ts';

let document: OpenApiDocument | undefined;

export function openApiDocument(): OpenApiDocument {
  document ??= describeApi(GROUPS);
  return document;
}

const GROUPS: Record<string, Route[]> = {
  Players: playerRoutes,
  Devices: deviceRoutes,
  Matches: matchRoutes,
  Seats: seatingRoutes,
  Play: playRoutes,
  Live: liveRoutes,
  Watching: watchRoutes,
  Together: socialRoutes,
  Push: pushRoutes,
  Records: recordRoutes,
  'Host apps': integrationRoutes,
  Server: [...operationRoutes, ...referenceRoutes(openApiDocument)],
};

export const ROUTES: Route[] = Object.values(GROUPS).flat();
