import type { Signal } from '@preact/signals';
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { canVibrate } from '../../board/feedback.ts';
import { GUIDES, preferences, setter } from '../../core/storage/preferences.ts';
import { playText } from '../../core/text/play.ts';
import { Button } from '../../core/ui/button.tsx';
import { Dialog } from '../../core/ui/dialog.tsx';
import { Segmented, Switch } from '../../core/ui/fields.tsx';
import type { PlayPart } from './model.ts';

export type MenuItem = { label: string; danger?: boolean } & (
  | { href: string }
  | { onSelect(): void }
  | { items: MenuItem[] }
);

function Preference({ flag, ...words }: { label: string; hint?: string; flag: Signal<boolean> }): VNode {
  return <Switch {...words} checked={flag.value} onChange={setter(flag)} />;
}

/** The screen's own entries, and the settings that a player wants in the middle of a board. */
export function Menu({ model, items, onClose }: PlayPart & { items: MenuItem[]; onClose(): void }): VNode {
  const { controlled, longestGuide } = model.session;
  const guides = GUIDES.slice(0, GUIDES.indexOf(longestGuide.value) + 1);
  const [opened, setOpened] = useState<string | null>(null);
  const shown = items.flatMap((item) => ('items' in item && item.label === opened ? [item, ...item.items] : item));
  const choose = (item: MenuItem): void => {
    if ('items' in item) setOpened(item.label === opened ? null : item.label);
    else onClose();
    if ('onSelect' in item) item.onSelect();
  };
  return (
    <Dialog title={playText.menu} onClose={onClose}>
      <div class="row fill">
        {shown.map((item) => (
          <Button
            key={item.label}
            variant={item.danger ? 'danger' : 'secondary'}
            href={'href' in item ? item.href : undefined}
            pressed={'items' in item ? item.label === opened : undefined}
            onClick={() => choose(item)}
          >
            {item.label}
          </Button>
        ))}
      </div>
      <div class="card stack">
        {controlled.value.length > 0 && (
          <>
            <Segmented
              label={playText.guide.label}
              options={guides.map((value) => ({ value, label: playText.guide[value] }))}
              value={model.guide.value}
              onChange={setter(preferences.guide)}
            />
            {guides.length < GUIDES.length && <p class="muted small">{playText.guide.limited}</p>}
            <Preference label={playText.controls.lineUp} flag={preferences.lineUp} />
            <Preference
              label={playText.controls.precision}
              hint={playText.controls.precisionHint}
              flag={preferences.precision}
            />
          </>
        )}
        {controlled.value.length > 1 && <Preference label={playText.turnBoard} flag={preferences.turnBoard} />}
        <Preference label={playText.sound} flag={preferences.sound} />
        {canVibrate() && <Preference label={playText.vibration} flag={preferences.vibration} />}
      </div>
    </Dialog>
  );
}
