import type { Finding, Run } from './run.ts';

export function describeFinding({ about, step, where, expected, shown, screenshot }: Finding): string {
  const lines = [`After step ${step}, on ${where}: ${about}`, `expected: ${expected}`, `found:    ${shown}`];
  return [...lines, ...(screenshot ? [screenshot] : [])].join('\n    ');
}

export const describeStep = ({ text }: Run['steps'][number], index: number): string => `${index + 1}. ${text}`;

/** All that is needed to understand a run's findings and to see them again. */
export function describeRun({ seed, steps, findings }: Run): string {
  const again = `To see it again: npm run finder -- --seed ${seed} --steps ${steps.length}`;
  return [`Seed ${seed}`, ...steps.map(describeStep), ...findings.map(describeFinding), again].join('\n');
}
