import type { VNode } from 'preact';
import { liveText } from '../../text/live.ts';
import { Button } from '../../ui/button.tsx';
import { EmptyState } from '../../ui/states.tsx';

/** Stands for a quick match that was cancelled. */
export function CalledOff(): VNode {
  return (
    <EmptyState icon="bolt" {...liveText.quick.off}>
      <Button variant="primary" href="/quick">
        {liveText.quick.again}
      </Button>
    </EmptyState>
  );
}
