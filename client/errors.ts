import type { ProblemDocument } from '../api/core/problems.ts';

/** A refusal from the server, or with status 0 and the code `network`, no answer at all. The client itself refuses an unknown engine, and an id that no address can hold. */
export class ApiError extends Error {
  override readonly name = 'ApiError';
  readonly status: number;
  readonly code: string;
  readonly retryAfterSeconds: number | null;

  constructor(
    { status, code, detail }: Pick<ProblemDocument, 'status' | 'code' | 'detail'>,
    retryAfterSeconds: number | null = null,
  ) {
    super(detail);
    this.status = status;
    this.code = code;
    this.retryAfterSeconds = retryAfterSeconds;
  }

  /** Whether the same request may well succeed later. */
  get temporary(): boolean {
    return this.status === 0 || this.status === 408 || this.status === 429 || this.status >= 500;
  }
}
