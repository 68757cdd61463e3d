import './strip.css';
import type { ComponentChildren, VNode } from 'preact';
import { Icon, type IconName } from './icon.tsx';

type StripProps = {
  tone?: 'info' | 'good' | 'warn' | 'ringing';
  icon: IconName;
  text: string;
  /** A screen reader says it at once. */
  urgent?: boolean;
  /** Buttons. */
  children?: ComponentChildren;
};

/** A notice that takes as little of the board's room as it can. */
export function Strip({ tone = 'info', icon, text, urgent, children }: StripProps): VNode {
  return (
    <div class={`strip ${tone}`}>
      <Icon name={icon} />
      <p class="user-text" role={urgent ? 'alert' : 'status'}>
        {text}
      </p>
      <div class="strip-actions">{children}</div>
    </div>
  );
}
