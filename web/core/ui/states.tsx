import './states.css';
import type { ComponentChildren, VNode } from 'preact';
import { shellText } from '../text/shell.ts';
import { Button } from './button.tsx';
import { Icon, type IconName } from './icon.tsx';

export function Loading({ label = shellText.loading }: { label?: string }): VNode {
  return (
    <div class="state loading" role="status">
      <span class="loading-coins">
        <i />
        <i />
        <i />
      </span>
      <p class="muted">{label}</p>
    </div>
  );
}

type EmptyProps = { icon: IconName; title: string; detail?: string; children?: ComponentChildren };

/** Stands where content would be, and says why there is none. Its children are what can be done about it. */
export function EmptyState({ icon, title, detail, children }: EmptyProps): VNode {
  return (
    <div class="state">
      <span class="disc state-icon">
        <Icon name={icon} />
      </span>
      <h2>{title}</h2>
      {detail && <p class="muted">{detail}</p>}
      {children && <div class="row">{children}</div>}
    </div>
  );
}

type ErrorProps = Partial<EmptyProps> & { onRetry?: () => void };

export function ErrorState({ icon = 'warning', title = shellText.error.title, ...props }: ErrorProps): VNode {
  return (
    <div class="state-alert" role="alert">
      <EmptyState icon={icon} title={title} detail={props.detail}>
        {props.onRetry && (
          <Button icon="again" onClick={props.onRetry}>
            {shellText.tryAgain}
          </Button>
        )}
        {props.children}
      </EmptyState>
    </div>
  );
}

export function OfflineState(props: ErrorProps): VNode {
  return <ErrorState icon="offline" {...shellText.offline} {...props} />;
}

type NoticeProps = { tone?: 'info' | 'good' | 'warn' | 'danger'; icon?: IconName; children: ComponentChildren };

const TONE_ICONS = { info: 'info', good: 'check', warn: 'warning', danger: 'warning' } as const;

/** A line that stays in the page for as long as it is true. */
export function Notice({ tone = 'info', icon = TONE_ICONS[tone], children }: NoticeProps): VNode {
  return (
    <div class={`notice ${tone}`} role={tone === 'danger' ? 'alert' : 'status'}>
      <Icon name={icon} />
      <div>{children}</div>
    </div>
  );
}
