import { z } from 'zod';
import type { Endpoints } from '../../core/http/endpoint.ts';
import { type Address, type Heading, route } from '../../core/http/route.ts';
import { describeApi, type OpenApiDocument } from './openapi.ts';
import { referencePage } from './page.ts';
import { STYLES } from './styles.ts';

function textRoute<At extends Address>(definition: Heading<At>, type: string, makeText: () => string) {
  let text: string | undefined;
  return route({
    ...definition,
    access: 'probe',
    answers: { 200: type },
    async handle({ response }) {
      text ??= makeText();
      response.type(type).send(text);
      return undefined;
    },
  });
}

/** The document describes these routes too, so it is made only when one is called. */
export function referenceRoutes(routes: () => Endpoints) {
  let described: OpenApiDocument | undefined;
  const document = (): OpenApiDocument => (described ??= describeApi(routes()));
  return [
    route({
      name: 'getOpenApi',
      summary: 'The OpenAPI document.',
      address: 'GET /api/openapi.json',
      access: 'probe',
      answers: { 200: z.looseObject({ openapi: z.string() }) },
      handle: async () => ({ status: 200, body: { ...document() } }),
    }),
    textRoute(
      { name: 'getReference', summary: 'The API reference, as a page.', address: 'GET /api/docs' },
      'text/html',
      () => referencePage(document()),
    ),
    textRoute(
      { name: 'getReferenceStyles', summary: "That page's styles.", address: 'GET /api/docs.css' },
      'text/css',
      () => STYLES,
    ),
  ];
}
