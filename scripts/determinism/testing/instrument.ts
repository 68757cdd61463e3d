// A build of the core in which every arithmetic operation checks its own result.
import { type ESTree, parseAst, Visitor } from 'vite';

/** Defines the checks, which throw; `exactness` tallies what they saw. Strings and BigInts pass through. */
export const CHECKS = `
  const exactness = (globalThis.exactness = { operations: 0, largest: 0, where: '' });
  function checkExact(value, where) {
    if (typeof value !== 'number') return value;
    if (!Number.isSafeInteger(value)) throw new RangeError(where + ' gave ' + value);
    exactness.operations++;
    if (Math.abs(value) > exactness.largest) Object.assign(exactness, { largest: Math.abs(value), where });
    return value;
  }
  function checkInt32(value, where) {
    if (!(value > -0x80000000 && value < 0x80000000)) throw new RangeError(where + ' wrapped ' + value);
    return value;
  }
`;

const EXACT = new Set(['+', '-', '*', '%', '+=', '-=', '*=', '%=', '/=', '++', '--']);
const BITWISE = new Set(['|', '&', '^', '<<', '>>', '>>>']);

type Insertion = { at: number; text: string; order: number };

/**
 * Sums, differences, products and remainders must be integers below 2^53, so a fraction from `/` may only be rounded.
 * With `noWrapping`, what goes into a bitwise operator must also fit 32 bits; a hash wraps on purpose.
 */
export function instrument(code: string, path: string, noWrapping: boolean): string {
  const insertions: Insertion[] = [];
  function wrap(check: string, { start, end }: ESTree.Span): void {
    const where = JSON.stringify(`${path}: ${code.slice(start, end)}`);
    // Outer nodes are visited first, so at one offset they open first and close last.
    const order = insertions.length + 1;
    insertions.push({ at: start, text: ` ${check}(`, order }, { at: end, text: `, ${where})`, order: -order });
  }
  function visitArithmetic(node: ESTree.Span & { operator: string }): void {
    if (EXACT.has(node.operator)) wrap('checkExact', node);
  }
  new Visitor({
    AssignmentExpression: visitArithmetic,
    UpdateExpression: visitArithmetic,
    BinaryExpression(node) {
      visitArithmetic(node);
      if (noWrapping && BITWISE.has(node.operator))
        for (const part of [node.left, node.right]) wrap('checkInt32', part);
    },
  }).visit(parseAst(code));

  insertions.sort((a, b) => a.at - b.at || a.order - b.order);
  const parts = insertions.map(({ at, text }, i) => code.slice(insertions[i - 1]?.at ?? 0, at) + text);
  return parts.join('') + code.slice(insertions.at(-1)?.at ?? 0);
}
