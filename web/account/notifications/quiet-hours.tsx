import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Profile } from '../../../api/players/schemas.ts';
import { notificationsText as text } from '../../core/text/notifications.ts';
import { nameOfZone } from '../../core/text/zone.ts';
import { Button } from '../../core/ui/button.tsx';
import { Switch, TextField } from '../../core/ui/fields.tsx';
import { deviceTimeZone } from '../identity.ts';
import { changePreferences } from '../profile-changes.ts';

type Hours = NonNullable<Profile['quietHours']>;

const NIGHT: Hours = { from: '22:00', to: '08:00' };

function Times({ hours }: { hours: Hours }): VNode {
  /** What is in the fields while it cannot be saved. A time field is empty until all of it is filled in. */
  const [draft, setDraft] = useState<Hours | null>(null);
  const shown = draft ?? hours;
  function edit(quietHours: Hours): void {
    const sound = quietHours.from && quietHours.to && quietHours.from !== quietHours.to;
    setDraft(sound ? null : quietHours);
    if (sound) changePreferences({ quietHours });
  }
  return (
    <div class="quiet-times">
      <TextField type="time" label={text.from} value={shown.from} onInput={(from) => edit({ ...shown, from })} />
      <TextField
        type="time"
        label={text.to}
        value={shown.to}
        error={draft && text.sameTimes}
        onInput={(to) => edit({ ...shown, to })}
      />
    </div>
  );
}

/** The zone that the server has for the player, with a way to change it on a device that is in another. */
export function TimeZone({ timeZone }: Pick<Profile, 'timeZone'>): VNode {
  const here = deviceTimeZone();
  return (
    <>
      <p class="field-hint">{text.inZone({ zone: nameOfZone(timeZone) })}</p>
      {nameOfZone(timeZone) !== nameOfZone(here) && (
        <Button icon="clock" onClick={() => changePreferences({ timeZone: here })}>
          {text.useZone({ zone: nameOfZone(here) })}
        </Button>
      )}
    </>
  );
}

export function QuietHours({ quietHours, lastQuietHours, timeZone }: Profile): VNode {
  const here = deviceTimeZone();
  return (
    <>
      <Switch
        label={text.quiet}
        hint={text.quietHint}
        checked={quietHours !== null}
        onChange={(on) =>
          changePreferences(on ? { quietHours: lastQuietHours ?? NIGHT, timeZone: here } : { quietHours: null })
        }
      />
      {quietHours && (
        <div class="stack">
          <Times hours={quietHours} />
          <TimeZone timeZone={timeZone} />
        </div>
      )}
    </>
  );
}
