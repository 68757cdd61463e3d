import type { VNode } from 'preact';
import { useRef, useState } from 'preact/hooks';
import { useLocation } from 'preact-iso/router';
import type { NewCompetition } from '../../client/internal.ts';
import { useDraft } from '../account/drafts.ts';
import { client } from '../account/identity.ts';
import { NameForm } from '../account/name-form.tsx';
import { isMalformed } from '../core/network/malformed.ts';
import { once } from '../core/network/once.ts';
import { competitionText } from '../core/text/competitions.ts';
import { setupText } from '../core/text/setup.ts';
import { Disclosure, Segmented, Switch, TextField } from '../core/ui/fields.tsx';
import { CardPicker } from '../game/setup/card-picker.tsx';
import { SeatsPicker } from '../game/setup/pickers.tsx';
import { OptionFields, type Options, openingOptions, toRequest } from '../online/invite/options.tsx';
import { KindPicker } from './kind-picker.tsx';

const text = competitionText.create;
const ROUND_DAYS = [1, 2, 3, 7, 14, 30];
export const NAME_CHARACTERS = 60;

type Plan = { name: string; kind: NewCompetition['kind']; roundDays: number; plays: boolean; options: Options };

export function CreateForm(): VNode {
  const { route } = useLocation();
  const blank: Plan = { name: '', kind: 'league', roundDays: 7, plays: true, options: openingOptions() };
  const [plan, setPlan, dropPlan] = useDraft('competition', blank);
  const { name, kind, roundDays, plays, options } = plan;
  // What was chosen on an earlier visit must be in sight.
  const [opensOnMore] = useState(JSON.stringify(options) !== JSON.stringify(blank.options));
  const [isBadName, setBadName] = useState(false);
  const nameField = useRef<HTMLDivElement>(null);
  const edit = (part: Partial<Plan>): void => setPlan({ ...plan, ...part });
  const change = (part: Partial<Options>): void => edit({ options: { ...options, ...part } });

  async function create(): Promise<void> {
    const made = once(['competition', plan], (key) => {
      const { seat, ...match } = toRequest(options, key);
      return client.createCompetition({ name, kind, roundDays, plays, match }, key);
    });
    const isBad = await isMalformed(made.then(({ id }) => route(`/c/${id}`, true)).then(dropPlan));
    setBadName(isBad);
    if (isBad) nameField.current?.querySelector('input')?.focus();
  }

  return (
    <NameForm action={text.action} icon="trophy" onSubmit={create}>
      <div ref={nameField}>
        <TextField
          label={text.name}
          error={isBadName ? text.nameRule({ most: NAME_CHARACTERS }) : null}
          value={name}
          onInput={(typed) => {
            edit({ name: typed });
            setBadName(false);
          }}
          autocomplete="off"
        />
      </div>
      <KindPicker value={kind} onChange={(chosen) => edit({ kind: chosen })} />
      <Segmented
        label={text.roundDays}
        options={ROUND_DAYS.map((value) => ({ value, label: value }))}
        value={roundDays}
        onChange={(days) => edit({ roundDays: days })}
      />
      <CardPicker value={options} onChange={change} />
      <Switch label={text.plays} checked={plays} onChange={(isOn) => edit({ plays: isOn })} />
      <Disclosure summary={setupText.more} open={opensOnMore}>
        <SeatsPicker value={options} onChange={change} />
        <OptionFields value={options} onChange={change} withSides={false} />
      </Disclosure>
    </NameForm>
  );
}
