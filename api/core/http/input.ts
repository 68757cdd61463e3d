// Checks a request's body and query, and says in a sentence what is wrong with them.
import { closest, distance } from 'fastest-levenshtein';
import { z } from 'zod';
import { Problem } from '../problems.ts';
import { because } from '../refusals.ts';

const MOST_FAULTS_NAMED = 3;
const LONGEST_NAME_QUOTED = 40;

const KINDS: Record<string, string> = {
  int: 'a whole number',
  number: 'a number',
  string: 'text',
  boolean: 'true or false',
  object: 'a JSON object',
};

/** Where a zod schema keeps the schemas inside it. */
const PARTS = ['innerType', 'element', 'items', 'options', 'valueType', 'in', 'out', 'left', 'right'];

/**
 * A copy that refuses unknown fields at any depth. A `looseObject` holds the caller's own data, and stays open.
 * The original is left alone, since answers share their schemas with requests, and may gain fields.
 */
export function strict<Schema extends z.ZodType>(schema: Schema): Schema {
  const definition: Record<string, unknown> = { ...schema.def };
  for (const name of PARTS) {
    const part = definition[name] as z.ZodType | z.ZodType[] | undefined;
    if (part) definition[name] = Array.isArray(part) ? part.map(strict) : strict(part);
  }
  if (schema instanceof z.ZodObject) {
    definition.shape = Object.fromEntries(Object.entries(schema.shape).map(([key, field]) => [key, strict(field)]));
    definition.catchall ??= z.never();
  }
  return schema.clone(definition as never);
}

function describeUnknown(keys: string[], known: string[]): string {
  const names = keys.slice(0, MOST_FAULTS_NAMED).map((key) => key.slice(0, LONGEST_NAME_QUOTED));
  const fault = `has no field ${names.map((name) => JSON.stringify(name)).join(' or ')}`;
  if (known.length === 0) return `${fault}. It takes none`;
  const plain = (name: string): string => name.toLowerCase().replace(/[-_]/g, '');
  const plainNames = known.map(plain);
  const nearest = closest(plain(names[0]), plainNames);
  const isNear = distance(plain(names[0]), nearest) <= nearest.length / 3;
  return isNear
    ? `${fault}. The nearest is ${known[plainNames.indexOf(nearest)]}`
    : `${fault}. It takes only ${known.join(', ')}`;
}

/** The end of a sentence that starts with the field's name. It never quotes a value that was sent. */
function explain(issue: z.core.$ZodRawIssue): string {
  const unit = issue.origin === 'string' ? ' characters' : issue.origin === 'array' ? ' items' : '';
  switch (issue.code) {
    case 'invalid_type':
      return issue.input === undefined ? 'is missing' : `must be ${KINDS[issue.expected] ?? 'a list'}`;
    case 'too_big':
      return `must be at most ${issue.maximum}${unit}`;
    case 'too_small':
      return `must be at least ${issue.minimum}${unit}`;
    case 'invalid_value':
      return `must be one of ${issue.values.join(', ')}`;
    case 'unrecognized_keys':
      return describeUnknown(issue.keys, Object.keys((issue.inst as z.ZodObject).shape));
    default:
      return 'is not in the right form';
  }
}

const isUnknownField = ({ code }: z.core.$ZodIssue): boolean => code === 'unrecognized_keys';

const mostCharactersOf = (issue: z.core.$ZodIssue): number | undefined =>
  issue.code === 'custom' ? issue.params?.mostCharacters : undefined;

export function parseInput<Value>(schema: z.ZodType<Value>, input: unknown, whole: string): Value {
  const parsed = schema.safeParse(input, { error: explain });
  if (parsed.success) return parsed.data;
  // First, since a misspelt field is often why another is missing.
  const faults = parsed.error.issues
    .sort((a, b) => Number(isUnknownField(b)) - Number(isUnknownField(a)))
    .slice(0, MOST_FAULTS_NAMED)
    .map(({ path, message }) => `${path.length > 0 ? `The ${path.join('.')}` : whole} ${message}.`);
  const english = faults.join(' ');
  // Of all these faults, a player can meet only this one, in what they typed.
  const most = parsed.error.issues.map(mostCharactersOf).find(Boolean);
  if (!most) throw new Problem('malformed', english);
  const rule = because('textLength', { most });
  throw new Problem('malformed', (language) => (language === 'en' ? english : rule(language)));
}
