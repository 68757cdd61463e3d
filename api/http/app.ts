import express, { type Express, type RequestHandler } from 'express';
import helmet from 'helmet';
import type { Context } from '../context.ts';
import { ROUTES } from '../routes.ts';
import type { Settings } from '../settings.ts';
import { errorHandler } from './error-handler.ts';
import { mountRoutes } from './mount.ts';
import { observeRequests } from './observe.ts';
import { checkOrigin } from './origin.ts';
import { Problem } from './problems.ts';
import { serveWebApp } from './web-app.ts';

function securityHeaders(settings: Settings): RequestHandler {
  return helmet({
    contentSecurityPolicy: {
      useDefaults: false,
      directives: {
        defaultSrc: ["'self'"],
        imgSrc: ["'self'", 'data:', 'blob:'],
        objectSrc: ["'none'"],
        baseUri: ["'none'"],
        formAction: ["'self'"],
        frameAncestors: ["'self'", ...settings.CORS_ORIGINS],
      },
    },
    // It cannot list origins; frame-ancestors does its job.
    xFrameOptions: false,
    // Under helmet's no-referrer, a browser may send "Origin: null" even to the page's own server.
    referrerPolicy: { policy: 'same-origin' },
    strictTransportSecurity: { includeSubDomains: false },
    // Over plain http, which the game must also work on, these only fill the console with errors.
    crossOriginOpenerPolicy: false,
    originAgentCluster: false,
  });
}

export function createApp(context: Context): Express {
  const app = express();
  app.set('trust proxy', context.settings.TRUST_PROXY);
  app.set('etag', false);
  app.use(observeRequests(context), securityHeaders(context.settings));
  app.use('/api', checkOrigin(context.settings));
  app.use(mountRoutes(ROUTES, context));
  app.use(serveWebApp(context));
  app.use(() => {
    throw new Problem('not_found');
  });
  app.use(errorHandler(context.log));
  return app;
}
