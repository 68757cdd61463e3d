import type { VNode } from 'preact';
import type { ApiError } from '../../../client/internal.ts';
import { onlineText } from '../text/online.ts';
import { Section } from '../ui/screen.tsx';
import { EmptyState, ErrorState, Notice, OfflineState } from '../ui/states.tsx';
import { explain } from './use-task.ts';

/** Stands where the answer to a request would have been shown. */
export function Failure({ error, onRetry }: { error: ApiError; onRetry(): void }): VNode {
  // Why, and whom to ask, is in the app's notice above.
  if (error.code === 'suspended') return <EmptyState icon="key" title={onlineText.suspended} />;
  if (error.status === 0) return <OfflineState {...onlineText.noConnection} onRetry={onRetry} />;
  return <ErrorState detail={error.message} onRetry={onRetry} />;
}

/** For a list that is left out when it is empty: one that could not be fetched must not look so. */
export function FailedSection({ title, error }: { title: string; error?: ApiError }): VNode | null {
  // A suspension or a sign-out is in the app's notice above.
  if (!error || error.status === 401 || error.code === 'suspended') return null;
  return (
    <Section title={title} plain>
      <Notice tone="warn">{explain(error)}</Notice>
    </Section>
  );
}
