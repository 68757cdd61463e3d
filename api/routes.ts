import { z } from 'zod';
import { describeApi, type OpenApiDocument } from './http/openapi.ts';
import { type Route, route } from './http/route.ts';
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
import { socialRoutes } from './social/routes.ts';

let document: OpenApiDocument | undefined;

export function openApiDocument(): OpenApiDocument {
  document ??= describeApi(GROUPS);
  return document;
}

const referenceRoutes: Route[] = [
  route({
    name: 'getOpenApi',
    summary: 'This document.',
    method: 'get',
    path: '/api/openapi.json',
    access: 'probe',
    answers: { 200: z.looseObject({ openapi: z.string() }) },
    handle: async () => ({ status: 200, body: { ...openApiDocument() } }),
  }),
];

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
  Server: [...operationRoutes, ...referenceRoutes],
};

export const ROUTES: Route[] = Object.values(GROUPS).flat();
