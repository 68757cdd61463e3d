import './toast.css';
import { signal } from '@preact/signals';
import type { VNode } from 'preact';
import { shellText } from '../text/shell.ts';
import { Button, IconButton } from './button.tsx';

const SHOWN_MS = 6000;
const MAX_SHOWN = 3;

type Toast = { message: string; action?: { label: string; run: () => void } };

const shown = signal<Toast[]>([]);

function dismiss(gone: Toast): void {
  shown.value = shown.peek().filter((other) => other !== gone);
}

/** Says something in passing. One with an action stays until it is used or dismissed. */
export function toast(message: string, action?: Toast['action']): void {
  const added = { message, action };
  shown.value = [...shown.peek().filter((other) => other.message !== message), added].slice(-MAX_SHOWN);
  if (!action) setTimeout(() => dismiss(added), SHOWN_MS);
}

export function Toasts(): VNode {
  return (
    <div class="toasts" role="status" aria-atomic="false">
      {shown.value.map((item) => (
        <div class="toast" key={item.message}>
          <span class="user-text">{item.message}</span>
          {item.action && (
            <Button
              size="small"
              onClick={() => {
                dismiss(item);
                item.action?.run();
              }}
            >
              {item.action.label}
            </Button>
          )}
          <IconButton icon="close" label={shellText.dismiss} onClick={() => dismiss(item)} />
        </div>
      ))}
    </div>
  );
}
