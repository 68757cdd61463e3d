// The API reference: one page, made from the OpenAPI document alone, with no script.
import { type Html, html } from '../../core/http/html.ts';
import type { LIMITS, RATES } from '../../core/limits.ts';
import type { OpenApiDocument } from './openapi.ts';
import { prose, type Schema, schemaHtml } from './schema-html.ts';

type Content = Record<string, { schema?: Schema }>;

type Operation = {
  operationId: string;
  summary: string;
  tags: string[];
  security: object[];
  parameters?: { name: string; in: string; required?: boolean; schema: Schema }[];
  requestBody?: { content: Content };
  responses: Record<string, { content?: Content; 'x-codes'?: string[] }>;
};

/** The parts of the document that the page reads. */
type Described = {
  info: { title: string; version: string; description: string };
  paths: Record<string, Record<string, Operation>>;
  components: { schemas: Record<string, Schema> };
  'x-problems': Record<string, { status: number; detail: string }>;
  'x-limits': typeof LIMITS;
  'x-rates': typeof RATES;
};

const anchor = (heading: string): string => `about-${heading.toLowerCase().replaceAll(' ', '-')}`;
const term = (name: string, meaning: Html): Html => html`<dt>${name}</dt><dd>${meaning}</dd>`;
const count = (value: number): string => value.toLocaleString('en');

function contentHtml(content: Content | undefined): Html {
  const [type, { schema }] = Object.entries(content ?? {})[0] ?? ['no body', {}];
  return html`<div class="type">${schema ? schemaHtml(schema) : type}</div>`;
}

function callerOf({ security }: Operation): string {
  const [first = {}] = security;
  if ('serviceKey' in first) return "The host app's server";
  return 'token' in first ? 'A player' : 'Anyone';
}

function parametersHtml({ parameters = [] }: Operation, place: string, heading: string): Html | false {
  const here = parameters.filter((parameter) => parameter.in === place);
  const properties = Object.fromEntries(here.map(({ name, schema }) => [name, schema]));
  const required = here.filter((parameter) => parameter.required).map(({ name }) => name);
  return (
    here.length > 0 &&
    term(heading, html`<div class="type">${schemaHtml({ type: 'object', properties, required })}</div>`)
  );
}

function operationHtml(path: string, method: string, operation: Operation): Html {
  const responses = Object.entries(operation.responses);
  const codes = responses.flatMap(([, response]) => response['x-codes'] ?? []);
  return html`<article id="${operation.operationId}">
    <h3><span class="method">${method.toUpperCase()}</span> ${path}</h3>
    <p>${prose(operation.summary)}</p>
    <dl>
      ${term('Caller', html`${callerOf(operation)}`)}
      ${parametersHtml(operation, 'query', 'Query')}
      ${parametersHtml(operation, 'header', 'Headers')}
      ${operation.requestBody && term('Body', contentHtml(operation.requestBody.content))}
      ${responses.map(([status, { content }]) => Number(status) < 400 && term(status, contentHtml(content)))}
      ${codes.length > 0 && term('Errors', html`${codes.map((code) => html`<a class="code" href="#${code}">${code}</a> `)}`)}
    </dl>
  </article>`;
}

function table(headings: string[], rows: Html[]): Html {
  return html`<table><thead><tr>${headings.map((heading) => html`<th>${heading}</th>`)}</tr></thead><tbody>${rows}</tbody></table>`;
}

function sectionsOf(api: Described): Map<string, Html[]> {
  const sections = new Map<string, Html[]>();
  for (const [path, operations] of Object.entries(api.paths)) {
    for (const [method, operation] of Object.entries(operations)) {
      const [tag] = operation.tags;
      sections.set(tag, [...(sections.get(tag) ?? []), operationHtml(path, method, operation)]);
    }
  }
  const schemas = Object.entries(api.components.schemas)
    .sort(([a], [b]) => a.localeCompare(b))
    .map(
      ([name, schema]) =>
        html`<article id="${name}"><h3>${name}</h3><p>${prose(schema.description)}</p><div class="type">${schemaHtml(schema)}</div></article>`,
    );
  const problems = Object.entries(api['x-problems']).map(
    ([code, { status, detail }]) =>
      html`<tr id="${code}"><td><code>${code}</code></td><td>${status}</td><td>${detail}</td></tr>`,
  );
  const limits = Object.values(api['x-limits']).map(
    ({ what, value }) => html`<tr><td>${what}</td><td>${count(value)}</td></tr>`,
  );
  const rates = Object.values(api['x-rates']).map(
    (rate) => html`<tr><td>${rate.what}</td><td>${count(rate.count)} in ${count(rate.seconds)} s</td></tr>`,
  );
  return sections
    .set('Schemas', schemas)
    .set('Errors', [table(['Code', 'Status', 'Meaning'], problems)])
    .set('Limits', [table(['Size, count or period', 'Limit'], limits), table(['Rate', 'Limit'], rates)]);
}

export function referencePage(document: OpenApiDocument): string {
  const api = document as unknown as Described;
  const sections = [...sectionsOf(api)];
  return html`<!doctype html>
<html lang="en">
<head>
  <meta charset="utf-8">
  <meta name="viewport" content="width=device-width, initial-scale=1">
  <title>${api.info.title} API</title>
  <link rel="icon" href="/icon.svg">
  <link rel="stylesheet" href="/api/docs.css">
</head>
<body>
  <nav>${sections.map(([heading]) => html`<a href="#${anchor(heading)}">${heading}</a>`)}</nav>
  <main>
    <h1>${api.info.title} API ${api.info.version}</h1>
    <p>${prose(api.info.description)} This page is made from <a href="/api/openapi.json">openapi.json</a>.</p>
    ${sections.map(([heading, parts]) => html`<section id="${anchor(heading)}"><h2>${heading}</h2>${parts}</section>`)}
  </main>
</body>
</html>`.text;
}
