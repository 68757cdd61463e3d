import { readFileSync } from 'node:fs';
import { join, sep } from 'node:path';
import express, { type Router } from 'express';
import expressStaticGzip from 'express-static-gzip';
import { packageFile } from '../core/package.ts';
import { renewCookies } from '../players/auth/cookies.ts';
import type { RankingContext } from '../rankings/referees.ts';
import { SHOWN_ELSEWHERE } from './pictures/routes.ts';
import { previewTags } from './previews.ts';

const FOLDER = packageFile('dist/web');

/** The built app's files, and its one page at every address that is neither a file nor the API's. */
export function serveWebApp(context: RankingContext): Router {
  const page = readFileSync(join(FOLDER, 'index.html'), 'utf8');
  const router = express.Router();
  // The page comes first, since the file server refuses a broken % escape before the app can explain it.
  // A dot marks a file, but for one at the end: the full stop of the sentence that the link was in.
  router.get(/^(?!\/api(?:\/|$))[^.]*\.*$/, async (request, response) => {
    const tags = await previewTags(request, context);
    renewCookies(request, response.set('Cache-Control', 'no-cache'), context);
    response.send(page.replace('<!--preview-->', () => tags));
  });
  router.use(
    // It throws at a broken escape, which the file server would answer with a bare status.
    ({ path }, _response, next) => {
      decodeURIComponent(path);
      next();
    },
    expressStaticGzip(FOLDER, {
      enableBrotli: true,
      orderPreference: ['br'],
      index: false,
      serveStatic: {
        setHeaders(response, path): void {
          if (path === join(FOLDER, 'preview.png')) response.setHeaders(new Headers(SHOWN_ELSEWHERE));
          const namedByHash = path.startsWith(join(FOLDER, 'assets') + sep);
          response.setHeader('Cache-Control', namedByHash ? 'public, max-age=31536000, immutable' : 'no-cache');
        },
      },
    }),
  );
  return router;
}
