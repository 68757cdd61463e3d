import fc, { type Arbitrary } from 'fast-check';
import { describeApi } from '../api/server/reference/openapi.ts';
import type { Schema } from '../api/server/reference/schema-html.ts';
import { ROUTES } from '../api/server/routes.ts';

const { components } = describeApi(ROUTES);

export const AWKWARD_TEXT = [
  '\0',
  'a\0b',
  '\ud800',
  "'; DROP TABLE players; --",
  '<script>',
  '__proto__',
  '%',
  ' ',
  '-1',
  '1e99',
  'x'.repeat(3000),
];

const awkward = fc.oneof(
  fc.constantFrom<unknown>(...AWKWARD_TEXT, '', null, -1, 0.5, 2 ** 31, 2 ** 53, [], {}, true),
  fc.jsonValue({ maxDepth: 2 }),
);

function fitting(schema: Schema, uuids: string[]): Arbitrary<unknown> {
  const part = (each: Schema): Arbitrary<unknown> => valuesFor(each, uuids);
  const name = schema.$ref?.split('/').pop();
  if (name) return fitting(components?.schemas?.[name] as Schema, uuids);
  if (schema.enum) return fc.constantFrom(...schema.enum);
  const choices = schema.anyOf ?? schema.oneOf ?? schema.allOf;
  if (choices) return fc.oneof(...choices.map((choice) => fitting(choice, uuids)));

  switch ([schema.type].flat()[0]) {
    case 'object': {
      const fields = Object.entries(schema.properties ?? {}).map(([key, field]) => [key, part(field)]);
      return fc.record(Object.fromEntries(fields), { requiredKeys: schema.required ?? [] });
    }
    case 'array':
      return schema.prefixItems
        ? fc.tuple(...schema.prefixItems.map(part))
        : fc.array(part(schema.items ?? {}), { maxLength: 4 });
    case 'integer':
      return fc.oneof(fc.constantFrom(0, 1), fc.integer({ min: schema.minimum, max: schema.maximum }));
    case 'boolean':
      return fc.boolean();
    default:
      if (schema.format === 'uuid') return fc.constantFrom(...uuids);
      return fc.oneof(fc.string({ unit: 'binary', maxLength: 20 }), fc.constantFrom(...AWKWARD_TEXT));
  }
}

/** Values that mostly fit a schema of the OpenAPI document, so that they get past the parser, with awkward parts here and there. */
export function valuesFor(schema: Schema, uuids: string[]): Arbitrary<unknown> {
  return fc.oneof({ weight: 9, arbitrary: fitting(schema, uuids) }, { weight: 1, arbitrary: awkward });
}

/** For each object in a schema, a value that has this field there. Objects that hold the caller's own data are left out. */
export function withUnknownField(schema: Schema, name: string): unknown[] {
  const reference = schema.$ref?.split('/').pop();
  if (reference) return withUnknownField(components?.schemas?.[reference] as Schema, name);
  const choices = schema.anyOf ?? schema.oneOf ?? schema.allOf;
  if (choices) return choices.flatMap((choice) => withUnknownField(choice, name));
  if (schema.items) return withUnknownField(schema.items, name).map((item) => [item]);
  if (![schema.type].flat().includes('object') || 'additionalProperties' in schema) return [];

  const fields = Object.entries(schema.properties ?? {});
  // A union is told apart by these.
  const tags = Object.fromEntries(fields.flatMap(([key, field]) => (field.enum ? [[key, field.enum[0]]] : [])));
  const deeper = fields.flatMap(([key, field]) => withUnknownField(field, name).map((value) => ({ [key]: value })));
  return [{ [name]: 3 }, ...deeper].map((value) => ({ ...tags, ...value }));
}
