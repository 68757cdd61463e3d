import type { VNode } from 'preact';
import { useId, useLayoutEffect, useRef, useState } from 'preact/hooks';
import { clamp } from '../../../common/board/geometry.ts';
import { readDecimal } from '../../../shared-sim/internal.ts';
import { playText } from '../../core/text/play.ts';
import { IconButton } from '../../core/ui/button.tsx';

type NumberControlProps = {
  field: keyof typeof playText.controls.fields;
  /** An integer, like `min`, `max` and `nudge`. */
  value: number;
  min: number;
  max: number;
  nudge: number;
  /** How many of the value's steps make one unit on screen. */
  scale: number;
  onChange(value: number): void;
};

const ARROWS: Record<string, number> = { ArrowUp: 1, ArrowDown: -1 };

/** One exact quantity: a slider, a button either side of it, and a field for typing. */
export function NumberControl({ field, value, min, max, nudge, scale, onChange }: NumberControlProps): VNode {
  const { name, unit, less, more } = playText.controls.fields[field];
  const id = useId();
  // What is being typed is left as it is, half-finished or out of range, until the value is changed some other way.
  const [draft, setDraft] = useState<{ text: string; value: number } | null>(null);
  const shown = Number((value / scale).toFixed(3));
  const set = (steps: number): number => {
    const next = clamp(Math.round(steps), min, max) || 0;
    onChange(next);
    return next;
  };
  const fits = (text: string): boolean => readDecimal(text) >= min / scale && readDecimal(text) <= max / scale;
  const type = (text: string): void => setDraft({ text, value: fits(text) ? set(readDecimal(text) * scale) : value });
  const step = (event: KeyboardEvent): void => {
    if (!(event.key in ARROWS)) return;
    event.preventDefault();
    set(value + ARROWS[event.key] * scale);
  };
  const typed = draft?.value === value ? draft.text : `${shown}`;
  const box = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => {
    box.current?.setCustomValidity(
      fits(typed) ? '' : playText.controls.notInRange({ min: min / scale, max: max / scale }),
    );
  }, [typed]);
  return (
    <div class="number-control">
      <label for={id}>{name}</label>
      <IconButton icon="minus" label={less} onClick={() => set(value - nudge)} />
      <input
        id={id}
        type="range"
        min={min / scale}
        max={max / scale}
        step={0.1}
        value={shown}
        aria-valuetext={`${shown} ${unit}`}
        onInput={(event) => set(event.currentTarget.valueAsNumber * scale)}
      />
      <IconButton icon="plus" label={more} onClick={() => set(value + nudge)} />
      <span class="number-field">
        {/* A number field would drop a comma, or another script's digits, without a word. */}
        <input
          ref={box}
          type="text"
          role="spinbutton"
          // An iPhone's keypad for decimals has no minus sign.
          inputMode={min < 0 ? 'text' : 'decimal'}
          autocomplete="off"
          value={typed}
          aria-valuemin={min / scale}
          aria-valuemax={max / scale}
          aria-valuenow={shown}
          onKeyDown={step}
          aria-label={playText.controls.fields[field].typed}
          onInput={(event) => type(event.currentTarget.value)}
        />
        <span aria-hidden="true">{unit}</span>
      </span>
    </div>
  );
}
