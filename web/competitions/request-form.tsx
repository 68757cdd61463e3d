import type { ComponentChildren, VNode } from 'preact';
import { useTask } from '../core/network/use-task.ts';
import { Button } from '../core/ui/button.tsx';
import { Notice } from '../core/ui/states.tsx';

type RequestFormProps = { action: string; run(): Promise<unknown>; children: ComponentChildren };

/** Fields and the button that sends them. It keeps what was typed, and says why, if the server refuses. */
export function RequestForm({ action, run, children }: RequestFormProps): VNode {
  const task = useTask();
  function submit(event: Event): void {
    event.preventDefault();
    if (!task.busy) void task.run(run);
  }
  return (
    <form class="stack loose" onSubmit={submit}>
      {children}
      {task.error && <Notice tone="danger">{task.error}</Notice>}
      <Button type="submit" variant="primary" busy={task.busy}>
        {action}
      </Button>
    </form>
  );
}
