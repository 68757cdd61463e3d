import './dialog.css';
import { signal } from '@preact/signals';
import type { ComponentChildren, VNode } from 'preact';
import { useId, useLayoutEffect, useRef } from 'preact/hooks';
import { shellText } from '../text/shell.ts';
import { Button, IconButton } from './button.tsx';

/** What is too urgent for a sheet to cover, such as a running clock. */
export const onEverySheet = signal<VNode | null>(null);

type DialogProps = { title: string; onClose: () => void; children: ComponentChildren };

/** A modal, open for as long as it is rendered: a sheet from the bottom on a phone, and a centred card elsewhere. */
export function Dialog({ title, onClose, children }: DialogProps): VNode {
  const dialog = useRef<HTMLDialogElement>(null);
  const id = useId();
  useLayoutEffect(() => {
    const element = dialog.current;
    element?.showModal();
    // Closing, unlike removing, gives the focus back to whatever opened it.
    return () => element?.close();
  }, []);
  return (
    // biome-ignore lint/a11y/useKeyWithClickEvents: the click is on the backdrop, and Esc does the same
    <dialog
      ref={dialog}
      class="dialog"
      aria-labelledby={id}
      onCancel={onClose}
      onClick={(event) => event.target === dialog.current && onClose()}
    >
      {onEverySheet.value && <div class="dialog-urgent">{onEverySheet.value}</div>}
      <div class="dialog-content stack">
        <div class="dialog-bar">
          <h2 id={id}>{title}</h2>
          <IconButton icon="close" label={shellText.close} onClick={onClose} />
        </div>
        {children}
      </div>
    </dialog>
  );
}

type ConfirmProps = DialogProps & { action: string; danger?: boolean; busy?: boolean; onConfirm: () => void };

/** Asks before something that cannot be taken back. */
export function Confirm({ action, danger, busy, onConfirm, children, ...dialog }: ConfirmProps): VNode {
  return (
    <Dialog {...dialog}>
      <div class="stack">{children}</div>
      <div class="row fill">
        <Button onClick={dialog.onClose}>{shellText.cancel}</Button>
        <Button variant={danger ? 'danger' : 'primary'} busy={busy} onClick={onConfirm}>
          {action}
        </Button>
      </div>
    </Dialog>
  );
}
