import type { VNode } from 'preact';
import type { ApiError } from '../../../client/internal.ts';
import { onlineText } from '../text/online.ts';
import { ErrorState, OfflineState } from '../ui/states.tsx';

/** Stands where the answer to a request would have been shown. */
export function Failure({ error, onRetry }: { error: ApiError; onRetry(): void }): VNode {
  if (error.status === 0) return <OfflineState {...onlineText.noConnection} onRetry={onRetry} />;
  return <ErrorState detail={error.message} onRetry={onRetry} />;
}
