import './fields.css';
import type { ComponentChildren, InputHTMLAttributes, VNode } from 'preact';
import { useId } from 'preact/hooks';
import { Icon } from './icon.tsx';

type TextFieldProps = {
  label: string;
  value: string;
  onInput: (value: string) => void;
  hint?: string;
  error?: string | null;
  type?: 'text' | 'time' | 'date' | 'url';
  /** More than one makes it a text area. */
  rows?: number;
} & Pick<
  InputHTMLAttributes<HTMLInputElement>,
  | 'autocapitalize'
  | 'autocomplete'
  | 'autofocus'
  | 'inputMode'
  | 'maxLength'
  | 'placeholder'
  | 'readOnly'
  | 'required'
  | 'spellcheck'
>;

export function TextField({ label, onInput, hint, error, rows = 1, type = 'text', ...rest }: TextFieldProps): VNode {
  const id = useId();
  const control = {
    ...rest,
    id,
    class: 'input',
    // An empty field would run left to right in every language.
    dir: rest.value ? 'auto' : undefined,
    'aria-invalid': Boolean(error),
    'aria-describedby': error || hint ? `${id}-note` : undefined,
    onInput: (event: Event): void => onInput((event.currentTarget as HTMLInputElement).value),
  } as const;
  return (
    <div class="field">
      <label class="field-label" for={id}>
        {label}
      </label>
      {rows > 1 ? <textarea {...control} rows={rows} /> : <input {...control} type={type as 'text'} />}
      {(error || hint) && (
        <p id={`${id}-note`} class={error ? 'field-error' : 'field-hint'} role={error ? 'alert' : undefined}>
          {error || hint}
        </p>
      )}
    </div>
  );
}

export type Option<T> = { value: T; label: ComponentChildren; detail?: ComponentChildren };

type ChoiceProps<T> = {
  label: string;
  /** Leaves the label to screen readers. */
  hideLabel?: boolean;
  options: readonly Option<T>[];
  value: T;
  onChange: (value: T) => void;
  hint?: ComponentChildren;
};

/** `look` is the class that lays the options out. */
export function RadioGroup<T>({ look, ...props }: ChoiceProps<T> & { look: string }): VNode {
  const name = useId();
  return (
    <fieldset class="field">
      <legend class={props.hideLabel ? 'visually-hidden' : 'field-label'}>{props.label}</legend>
      <div class={look}>
        {props.options.map(({ value, label, detail }) => (
          <label key={String(value)}>
            <input type="radio" name={name} checked={value === props.value} onChange={() => props.onChange(value)} />
            <span class="option-label">{label}</span>
            {detail && <span class="field-hint">{detail}</span>}
          </label>
        ))}
      </div>
      {props.hint && <p class="field-hint">{props.hint}</p>}
    </fieldset>
  );
}

/** One of a few short options, side by side. */
export function Segmented<T>(props: ChoiceProps<T>): VNode {
  return <RadioGroup {...props} look="segmented" />;
}

/** One of a few options that each need a line of `detail`. */
export function ChoiceList<T>(props: ChoiceProps<T>): VNode {
  return <RadioGroup {...props} look="choice-list" />;
}

type SwitchProps = {
  label: string;
  hint?: string;
  checked: boolean;
  disabled?: boolean;
  onChange: (checked: boolean) => void;
};

export function Switch({ label, hint, checked, disabled, onChange }: SwitchProps): VNode {
  const id = useId();
  return (
    <label class="switch">
      <span>
        <span id={id} class="option-label">
          {label}
        </span>
        {hint && (
          <span id={`${id}-hint`} class="field-hint">
            {hint}
          </span>
        )}
      </span>
      <input
        type="checkbox"
        role="switch"
        checked={checked}
        disabled={disabled}
        aria-checked={checked}
        aria-labelledby={id}
        aria-describedby={hint && `${id}-hint`}
        onChange={(event) => onChange(event.currentTarget.checked)}
      />
    </label>
  );
}

/** Folds away what most people do not need. */
export function Disclosure(props: { summary: string; open?: boolean; children: ComponentChildren }): VNode {
  return (
    <details class="disclosure" open={props.open}>
      <summary>
        {props.summary}
        <Icon name="down" />
      </summary>
      <div class="stack">{props.children}</div>
    </details>
  );
}
