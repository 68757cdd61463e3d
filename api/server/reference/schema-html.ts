// A JSON Schema, written the way that a TypeScript type would be.
import { type Html, html } from '../../core/http/html.ts';

export type Schema = {
  $ref?: string;
  type?: string | string[];
  format?: string;
  description?: string;
  enum?: unknown[];
  default?: unknown;
  minimum?: number;
  maximum?: number;
  properties?: Record<string, Schema>;
  required?: string[];
  items?: Schema;
  prefixItems?: Schema[];
  anyOf?: Schema[];
  oneOf?: Schema[];
  allOf?: Schema[];
};

/** Bounds this wide only say how a number is stored. */
const WIDEST_BOUND_SHOWN = 2 ** 30;

/** Text in which `backticks` mark code. */
export function prose(text = ''): Html {
  return html`${text.split('`').map((part, index) => (index % 2 ? html`<code>${part}</code>` : part))}`;
}

const joined = (parts: Html[], separator: string): Html =>
  html`${parts.map((part, index) => [index > 0 && separator, part])}`;

function fields({ properties = {}, required = [] }: Schema): Html {
  const rows = Object.entries(properties).map(([name, field]) => {
    const fallback = field.default === undefined ? '' : ` = ${JSON.stringify(field.default)}`;
    const note = field.description && html` <span class="note">${prose(field.description)}</span>`;
    return html`<li><b>${name}</b>${required.includes(name) ? '' : '?'}: ${schemaHtml(field)}${fallback}${note}</li>`;
  });
  return rows.length > 0 ? html`{<ul class="fields">${rows}</ul>}` : html`object`;
}

function ofType(schema: Schema, type: string): Html {
  const { prefixItems, items = {}, minimum, maximum, format } = schema;
  if (type === 'object') return fields(schema);
  if (type === 'array')
    return prefixItems ? html`[${joined(prefixItems.map(schemaHtml), ', ')}]` : html`list of ${schemaHtml(items)}`;
  const bounded = type === 'integer' && minimum !== undefined && maximum !== undefined && maximum < WIDEST_BOUND_SHOWN;
  return html`${bounded ? `${minimum}..${maximum}` : type === 'string' ? (format ?? type) : type}`;
}

export function schemaHtml(schema: Schema): Html {
  const name = schema.$ref?.split('/').pop();
  if (name) return html`<a href="#${name}">${name}</a>`;
  if (schema.enum) return html`${schema.enum.map((value) => JSON.stringify(value)).join(' | ')}`;
  if (schema.allOf) return schemaHtml(schema.allOf[0]);
  const choices = (schema.anyOf ?? schema.oneOf)?.map(schemaHtml);
  return joined(choices ?? [schema.type ?? 'any'].flat().map((type) => ofType(schema, type)), ' | ');
}
