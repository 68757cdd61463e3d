import type { VNode } from 'preact';
import { useRef, useState } from 'preact/hooks';
import { useLocation } from 'preact-iso/router';
import type { NewCompetition } from '../../client/internal.ts';
import { client } from '../account/identity.ts';
import { NameForm } from '../account/name-form.tsx';
import { isMalformed } from '../core/network/malformed.ts';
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

export function CreateForm(): VNode {
  const { route } = useLocation();
  const [name, setName] = useState('');
  const [isBadName, setBadName] = useState(false);
  const [kind, setKind] = useState<NewCompetition['kind']>('league');
  const [roundDays, setRoundDays] = useState(7);
  const [plays, setPlays] = useState(true);
  const [options, setOptions] = useState(openingOptions);
  const nameField = useRef<HTMLDivElement>(null);
  const change = (part: Partial<Options>): void => setOptions({ ...options, ...part });

  async function create(): Promise<void> {
    const { seat, ...match } = toRequest(options);
    const made = client.createCompetition({ name, kind, roundDays, plays, match });
    const isBad = await isMalformed(made.then(({ id }) => route(`/c/${id}`, true)));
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
            setName(typed);
            setBadName(false);
          }}
          autocomplete="off"
        />
      </div>
      <KindPicker value={kind} onChange={setKind} />
      <Segmented
        label={text.roundDays}
        options={ROUND_DAYS.map((value) => ({ value, label: value }))}
        value={roundDays}
        onChange={setRoundDays}
      />
      <CardPicker value={options} onChange={change} />
      <Switch label={text.plays} checked={plays} onChange={setPlays} />
      <Disclosure summary={setupText.more}>
        <SeatsPicker value={options} onChange={change} />
        <OptionFields value={options} onChange={change} withSides={false} />
      </Disclosure>
    </NameForm>
  );
}
