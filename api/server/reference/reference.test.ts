import { expect, test } from 'vitest';
import { LIMITS, RATES } from '../../core/limits.ts';
import { PROBLEMS } from '../../core/problems.ts';
import { ROUTES } from '../routes.ts';
import { describeApi } from './openapi.ts';
import { referencePage } from './page.ts';

const document = describeApi(ROUTES);

test('the public API is as committed; after a deliberate change, run "npm run openapi"', async () => {
  await expect(`${JSON.stringify(document, null, 2)}\n`).toMatchFileSnapshot('../../../docs/openapi.json');
});

test('every error code is given by some route', () => {
  const given = Object.values(document.paths)
    .flatMap((operations) => Object.values(operations))
    .flatMap(({ responses }) => Object.values(responses).flatMap((response) => response['x-codes'] ?? []));
  expect(new Set(given)).toEqual(new Set(Object.keys(PROBLEMS)));
});

test('the page has every route, error code, limit and rate, and none of its links leads nowhere', () => {
  const page = referencePage(document);
  const ids = [...page.matchAll(/ id="([^"]+)"/g)].map(([, id]) => id);
  expect(ids).toEqual(
    expect.arrayContaining([
      ...Object.values(ROUTES)
        .flat()
        .map(({ name }) => name),
      ...Object.keys(PROBLEMS),
    ]),
  );
  expect(new Set(ids).size).toBe(ids.length);
  for (const { what } of Object.values({ ...LIMITS, ...RATES })) expect(page).toContain(what.replaceAll("'", '&#39;'));
  for (const [, link] of page.matchAll(/ href="([^"]+)"/g)) {
    if (link.startsWith('#')) expect(ids).toContain(link.slice(1));
    else expect(link).toMatch(/^\/\w/);
  }
});
