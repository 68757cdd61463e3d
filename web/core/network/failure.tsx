import type { VNode } from 'preact';
import type { ApiError } from '../../../client/internal.ts';
import { onlineText } from '../text/online.ts';
import { EmptyState, ErrorState, OfflineState } from '../ui/states.tsx';

/** Stands where the answer to a request would have been shown. */
export function Failure({ error, onRetry }: { error: ApiError; onRetry(): void }): VNode {
  // Why, and whom to ask, is in the app's notice above.
  if (error.code === 'suspended') return <EmptyState icon="key" title={onlineText.suspended} />;
  if (error.status === 0) return <OfflineState {...onlineText.noConnection} onRetry={onRetry} />;
  return <ErrorState detail={error.message} onRetry={onRetry} />;
}
