import { z } from 'zod';
import { type Route, route } from '../http/route.ts';
import type { OpenApiDocument } from './openapi.ts';
import { referencePage } from './page.ts';
import { STYLES } from './styles.ts';

function textRoute(definition: Pick<Route, 'name' | 'summary' | 'path'>, type: string, makeText: () => string): Route {
  let text: string | undefined;
  return route({
    ...definition,
    method: 'get',
    access: 'probe',
    answers: { 200: type },
    async handle({ response }) {
      text ??= makeText();
      response.type(type).send(text);
      return undefined;
    },
  });
}

/** The document describes these routes too, so it is asked for only when one is called. */
export function referenceRoutes(document: () => OpenApiDocument): Route[] {
  return [
    route({
      name: 'getOpenApi',
      summary: 'The OpenAPI document.',
      method: 'get',
      path: '/api/openapi.json',
      access: 'probe',
      answers: { 200: z.looseObject({ openapi: z.string() }) },
      handle: async () => ({ status: 200, body: { ...document() } }),
    }),
    textRoute({ name: 'getReference', summary: 'The API reference, as a page.', path: '/api/docs' }, 'text/html', () =>
      referencePage(document()),
    ),
    textRoute(
      { name: 'getReferenceStyles', summary: "That page's styles.", path: '/api/docs.css' },
      'text/css',
      () => STYLES,
    ),
  ];
}
