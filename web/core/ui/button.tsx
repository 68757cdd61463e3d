import './button.css';
import type { ComponentChildren, VNode } from 'preact';
import { Icon, type IconName } from './icon.tsx';
import { useSettling } from './steady-taps.ts';

type Behaviour = {
  /** Makes it a link. */
  href?: string;
  onClick?: (event: MouseEvent) => void;
  type?: 'button' | 'submit';
  disabled?: boolean;
  /** Work is under way: it keeps the focus but takes no more presses. */
  busy?: boolean;
  /** For a button that stays down. */
  pressed?: boolean;
  class?: string;
};

type Variant = 'primary' | 'secondary' | 'quiet' | 'danger';

function Pressable(props: Behaviour & { label?: string; children: ComponentChildren }): VNode {
  const { href, onClick, type = 'button', disabled, busy, pressed, label, children } = props;
  const ref = useSettling<HTMLAnchorElement & HTMLButtonElement>();
  const common = { ref, class: props.class, 'aria-label': label, title: label };
  if (href !== undefined && !disabled) {
    return (
      <a {...common} href={href} onClick={onClick}>
        {children}
      </a>
    );
  }
  return (
    <button
      {...common}
      type={type}
      disabled={disabled}
      aria-disabled={busy || undefined}
      aria-pressed={pressed}
      onClick={busy ? (event) => event.preventDefault() : onClick}
    >
      {children}
    </button>
  );
}

type ButtonProps = Behaviour & {
  variant?: Variant;
  size?: 'small' | 'large';
  icon?: IconName;
  /** Its name for a screen reader, where its words alone would not say what it acts on. */
  'aria-label'?: string;
  children: ComponentChildren;
};

export function Button({ variant = 'secondary', size, icon, children, ...rest }: ButtonProps): VNode {
  return (
    <Pressable
      {...rest}
      label={rest['aria-label']}
      class={['button', variant, size, rest.class].filter(Boolean).join(' ')}
    >
      {rest.busy ? <span class="spinner" /> : icon && <Icon name={icon} />}
      <span>{children}</span>
    </Pressable>
  );
}

type IconButtonProps = Behaviour & { icon: IconName; label: string; variant?: Variant };

export function IconButton({ icon, variant = 'quiet', ...rest }: IconButtonProps): VNode {
  return (
    <Pressable {...rest} class={`button icon-only ${variant} ${rest.class ?? ''}`}>
      <Icon name={icon} />
    </Pressable>
  );
}
