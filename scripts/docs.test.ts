import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';

const manual = readdirSync('docs', { recursive: true })
  .filter((name) => name.endsWith('.md'))
  .map((name) => `docs/${name}`);
const read = (path) => readFileSync(path, 'utf8');

const anchorsOf = (path) =>
  [...read(path).matchAll(/^#+ (.*)/gm)].map(([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\w -]/g, '')
      .replaceAll(' ', '-'),
  );

test.for(['README.md', 'CHANGELOG.md', ...manual])(
  '%s links only to what exists, and names only real scripts',
  (page) => {
    const links = [...read(page).matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]+))?\)/g)];
    const broken = links.filter(([, file, anchor]) => {
      const target = file ? join(dirname(page), file) : page;
      return !existsSync(target) || (anchor && !anchorsOf(target).includes(anchor));
    });
    expect(broken.map(([link]) => link)).toEqual([]);

    const { scripts } = JSON.parse(read('package.json'));
    const named = [...read(page).matchAll(/npm run (?:-s )?([\w:]+)/g)].map(([, name]) => name);
    expect(named.filter((name) => !(name in scripts))).toEqual([]);
  },
);

test('the README leads to every page of the manual', () => {
  expect(manual.filter((page) => !read('README.md').includes(`](${page})`))).toEqual([]);
});

test('the manual names only files that exist', () => {
  const paths = manual.flatMap((page) => [
    ...read(page).matchAll(/`((?:api|cli|client|common|shared-sim|web)\/[\w./-]+)`/g),
  ]);
  expect(paths.length).toBeGreaterThan(20);
  expect(paths.map(([, path]) => path).filter((path) => !existsSync(path))).toEqual([]);
});

test('the page of events has every type', () => {
  const { WebhookEvent, CompetitionEvent } = JSON.parse(read('docs/openapi.json')).components.schemas;
  const types = [WebhookEvent, CompetitionEvent].flatMap(({ properties }) => properties.type.enum);
  expect(types.filter((type) => !read('docs/build/events.md').includes(`\`${type}\``))).toEqual([]);
});
