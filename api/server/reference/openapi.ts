import { STATUS_CODES } from 'node:http';
import { OpenAPIRegistry, OpenApiGeneratorV31, type RouteConfig } from '@asteasolutions/zod-to-openapi';
import { z } from 'zod';
import type { Endpoints } from '../../core/http/endpoint.ts';
import { type Access, definitionOf, type Route } from '../../core/http/route.ts';
import { LIMITS, RATES } from '../../core/limits.ts';
import { VERSION } from '../../core/package.ts';
import { PROBLEMS, type ProblemCode, problemSchema } from '../../core/problems.ts';
import { clientMessageSchema, serverMessageSchema } from '../../live/schemas.ts';
import { competitionEventSchema, webhookEventSchema } from '../../notifications/webhook/schemas.ts';
import { SESSION_COOKIE } from '../../players/auth/cookies.ts';

const DESCRIPTION =
  'JSON in and out. A caller is known by `Authorization: Bearer TOKEN` or by the session cookie. Every error is ' +
  '`application/problem+json` with a stable `code`. A request with an unknown field is refused. In answers, ignore ' +
  'fields and messages that you do not know.';

const ALWAYS: ProblemCode[] = [
  'foreign_origin',
  'headers_too_large',
  'rate_limited',
  'internal',
  'unavailable',
  'overloaded',
  'storage_full',
];
const PLAYER: RouteConfig['security'] = [{ token: [] }, { cookie: [] }];

const BY_ACCESS: Record<Access, { security: RouteConfig['security']; problems: ProblemCode[] }> = {
  probe: { security: [], problems: [] },
  anyone: { security: [{}, ...PLAYER], problems: ['suspended', ...ALWAYS] },
  player: { security: PLAYER, problems: ['unauthenticated', 'unknown_player', 'suspended', ...ALWAYS] },
  device: {
    security: PLAYER,
    problems: ['unauthenticated', 'unknown_player', 'suspended', 'frame_session', ...ALWAYS],
  },
  service: { security: [{ serviceKey: [] }], problems: ['wrong_service_key', ...ALWAYS] },
};

const json = <Schema>(schema: Schema): { 'application/json': { schema: Schema } } => ({
  'application/json': { schema },
});

function problemsOf(route: Route): Set<ProblemCode> {
  const codes = new Set([...(route.problems ?? []), ...BY_ACCESS[route.access].problems]);
  if (route.path.startsWith('/api/')) codes.add('malformed');
  if (route.method !== 'get') codes.add('too_large');
  if (route.path.startsWith('/api/matches/:id')) codes.add('match_not_found').add('removed');
  if (!route.byKey && (route.access === 'player' || route.access === 'device')) codes.add('seat_only');
  return codes;
}

function responsesOf(route: Route): RouteConfig['responses'] {
  const responses: RouteConfig['responses'] = {};
  for (const [status, answer] of Object.entries(route.answers)) {
    const content = typeof answer === 'string' ? { [answer]: {} } : answer ? json(answer) : undefined;
    responses[status] = { description: STATUS_CODES[status] ?? '', content };
  }
  const codes = [...problemsOf(route)];
  for (const status of new Set(codes.map((code) => PROBLEMS[code][0]))) {
    const theseCodes = codes.filter((code) => PROBLEMS[code][0] === status);
    responses[status] = {
      description: theseCodes.join(', '),
      'x-codes': theseCodes,
      content: { 'application/problem+json': { schema: problemSchema } },
    } as RouteConfig['responses'][string];
  }
  return responses;
}

function describe(route: Route): RouteConfig {
  const params = [...route.path.matchAll(/:(\w+)/g)].map(([, name]) => [name, z.string()]);
  return {
    operationId: route.name,
    summary: route.summary,
    method: route.method,
    path: route.path.replace(/:(\w+)/g, '{$1}'),
    security: BY_ACCESS[route.access].security,
    request: {
      params: z.object(Object.fromEntries(params)),
      query: route.query as z.ZodObject | undefined,
      headers: route.headers as z.ZodObject | undefined,
      body: route.body && {
        required: !route.body.safeParse({}).success,
        content: route.bodyType ? { [route.bodyType]: { schema: { type: 'string' } } } : json(route.body),
      },
    },
    responses: responsesOf(route),
    ...(route.byKey && { 'x-by-key': route.byKey }),
    ...(route.rate && { 'x-rate': route.rate }),
  };
}

export type OpenApiDocument = ReturnType<OpenApiGeneratorV31['generateDocument']>;

/** The OpenAPI document for the routes, by the heading that each group goes under. */
export function describeApi(groups: Endpoints): OpenApiDocument {
  const registry = new OpenAPIRegistry();
  registry.registerComponent('securitySchemes', 'token', { type: 'http', scheme: 'bearer' });
  registry.registerComponent('securitySchemes', 'cookie', { type: 'apiKey', in: 'cookie', name: SESSION_COOKIE });
  registry.registerComponent('securitySchemes', 'serviceKey', { type: 'http', scheme: 'bearer' });
  for (const [tag, routes] of Object.entries(groups)) {
    for (const route of routes) registry.registerPath({ ...describe(definitionOf(route)), tags: [tag] });
  }
  registry.registerWebhook({
    method: 'post',
    path: 'event',
    summary: 'Sent to WEBHOOK_URL at least once, signed to the Standard Webhooks specification.',
    request: { body: { content: json(webhookEventSchema) } },
    responses: {
      '2XX': { description: 'Received. After any other answer but 410 it is sent again.' },
      410: { description: 'Send no more events.' },
    },
  });

  registry.registerWebhook({
    method: 'post',
    path: 'competitionEvent',
    summary: 'Sent to WEBHOOK_URL in the same way, for what happens in a competition.',
    request: { body: { content: json(competitionEventSchema) } },
    responses: { '2XX': { description: 'Received.' } },
  });

  const socketMessages = [serverMessageSchema, clientMessageSchema].map((schema) => ({
    type: 'schema' as const,
    schema,
  }));
  const generator = new OpenApiGeneratorV31([...registry.definitions, ...socketMessages]);
  return generator.generateDocument({
    openapi: '3.1.0',
    info: { title: 'Carrom Anytime', version: VERSION, description: DESCRIPTION },
    'x-problems': Object.fromEntries(
      Object.entries(PROBLEMS).map(([code, [status, detail]]) => [code, { status, detail }]),
    ),
    'x-limits': LIMITS,
    'x-rates': RATES,
  });
}
