import { ApiError } from '../../../client/internal.ts';

/** Runs a request whose only free text is one field, and says whether the server found fault with that. */
export async function isMalformed(request: Promise<unknown>): Promise<boolean> {
  try {
    await request;
    return false;
  } catch (error) {
    if (error instanceof ApiError && error.code === 'malformed') return true;
    throw error;
  }
}
