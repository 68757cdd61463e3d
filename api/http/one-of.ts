import { z } from 'zod';

/** Not `z.literal([...])`, of which the OpenAPI generator describes only the first value. */
export function oneOf<const Values extends (string | number)[]>(
  ...values: Values
): z.ZodType<Values[number], Values[number]> {
  return z.union(
    values.map((value) => z.literal(value)),
    `must be one of ${values.join(', ')}`,
  );
}
