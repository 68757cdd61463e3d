import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { Plugin } from 'vite';

/** Any relative import of code, but for types and other screens. */
const IMPORT = /(?:^(?:import|export) (?!type )[^;]*?from |(?<!lazyScreen\(\(\) => )import\()'(\.[^']+\.tsx?)'/gm;

/** The groups of messages that the code reached from `entry` can show. */
function groupsFrom(entry: string): Set<string> {
  const files = new Set([entry]);
  const groups = new Set<string>();
  for (const file of files) {
    const code = readFileSync(file, 'utf8');
    for (const [, path] of code.matchAll(IMPORT)) files.add(join(dirname(file), path));
    for (const [, group] of code.matchAll(/\bmessages\(\s*'([\w.]+)'/g)) groups.add(group);
  }
  return groups;
}

/** A translation imported with `?first` has only the first screen's messages, and with `?rest` only the others. */
export function splitTranslations(entry: string): Plugin {
  let first: string[] = [];
  return {
    name: 'split-translations',
    enforce: 'pre',
    configResolved({ root }): void {
      first = [...groupsFrom(join(root, entry))];
    },
    transform: {
      filter: { id: /\.json\?(first|rest)\b/ },
      handler(code, id): string {
        const isFirst = ([key]: [string, unknown]): boolean => first.some((group) => key.startsWith(`${group}.`));
        const wanted = Object.entries(JSON.parse(code)).filter((entry) => isFirst(entry) === id.includes('?first'));
        return `export default ${JSON.stringify(Object.fromEntries(wanted))};`;
      },
    },
  };
}
