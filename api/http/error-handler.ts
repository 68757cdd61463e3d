import type { ErrorRequestHandler } from 'express';
import type { Logger } from 'pino';
import { isDiskFull, isUnavailable } from '../db/errors.ts';
import { Problem } from './problems.ts';

/** What Express and its body reader throw. */
type HttpError = { status?: number; type?: string; limit?: number };

function toProblem(error: unknown): Problem {
  if (error instanceof Problem) return error;
  const { status = 500, type, limit } = error as HttpError;
  if (status === 413) return new Problem('too_large', `The request is larger than the ${limit} bytes allowed.`);
  if (type === 'entity.parse.failed') return new Problem('malformed', 'The body is not a JSON object.');
  if (error instanceof URIError) return new Problem('malformed', 'The address has a broken % escape.');
  if (status >= 400 && status < 500) return new Problem('malformed', 'The request could not be read.');
  if (isDiskFull(error)) return new Problem('storage_full');
  return new Problem(isUnavailable(error) ? 'unavailable' : 'internal');
}

export function errorHandler(log: Logger): ErrorRequestHandler {
  return (error, _request, response, _next) => {
    const problem = toProblem(error);
    response.locals.problem = problem.code;
    if (problem !== error && problem.status >= 500) {
      log.error({ err: error, requestId: response.get('Request-Id') }, 'request failed');
    }
    // Half an answer must not pass for a whole one.
    if (response.headersSent) response.destroy();
    else response.status(problem.status).set(problem.headers).end(JSON.stringify(problem));
  };
}
