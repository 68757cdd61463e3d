import { Ajv2020 } from 'ajv/dist/2020.js';
import addFormats from 'ajv-formats';
import type { Response } from 'supertest';
import { describeApi } from '../api/server/reference/openapi.ts';
import { ROUTES } from '../api/server/routes.ts';

const document = describeApi(ROUTES);
const ajv = addFormats.default(new Ajv2020({ strict: false })).addSchema(document, 'api');

const pointer = (...keys: string[]): string =>
  `api#/${keys.map((key) => encodeURIComponent(key.replaceAll('/', '~1'))).join('/')}`;

/** Throws unless a value fits the schema at these keys of the OpenAPI document. */
export function requireFit(value: unknown, ...keys: string[]): void {
  const validate = ajv.getSchema(pointer(...keys));
  if (!validate?.(value))
    throw new Error(`${keys.join(' ')} is not as documented: ${ajv.errorsText(validate?.errors)}`);
}

/** Throws unless the OpenAPI document describes this answer: its status, media type, error code and body. */
export function keepToContract(method: string, url: string, { status, type, body }: Response): void {
  const [template, operations] =
    Object.entries(document.paths ?? {}).find(
      ([path, methods]) =>
        methods && method in methods && new RegExp(`^${path.replace(/\{\w+\}/g, '[^/?]+')}(\\?|$)`).test(url),
    ) ?? [];
  const operation = operations?.[method as 'get'];
  if (!template || !operation) {
    if (status !== 404 && status !== 400) throw new Error(`${method} ${url} is not documented, but answered ${status}`);
    requireFit(body, 'components', 'schemas', 'Problem');
    return;
  }

  const documented = operation.responses?.[status];
  const said = `${method} ${template} answered ${status} ${type} ${JSON.stringify(body).slice(0, 300)}`;
  if (!documented || Boolean(type) !== Boolean(documented.content) || (type && !documented.content[type])) {
    throw new Error(`${said}, which is not documented`);
  }
  if (status >= 400 && !documented['x-codes'].includes(body.code))
    throw new Error(`${said}: the code is not documented`);
  if (documented.content?.[type].schema) {
    requireFit(body, 'paths', template, method, 'responses', String(status), 'content', type, 'schema');
  }
}
