import type { VNode } from 'preact';
import { Confirm } from '../ui/dialog.tsx';
import { Notice } from '../ui/states.tsx';
import { useTask } from './use-task.ts';

/** Something that cannot be taken back, and the words that ask about it. */
export type RequestToConfirm = { title: string; detail: string; action: string; run(): Promise<unknown> };

/** Asks first, and stays open to say why if the server refuses. */
export function ConfirmRequest({
  title,
  detail,
  action,
  run,
  note,
  onClose,
}: RequestToConfirm & { note?: string | null; onClose(): void }): VNode {
  const task = useTask();
  return (
    <Confirm
      title={title}
      action={action}
      danger
      busy={task.busy}
      onClose={onClose}
      onConfirm={() => task.run(() => run().then(onClose))}
    >
      <p>{detail}</p>
      {note && <Notice>{note}</Notice>}
      {task.error && <Notice tone="danger">{task.error}</Notice>}
    </Confirm>
  );
}
