import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { COINS_A_COLOUR } from '../../shared-sim/internal.ts';
import { client } from '../account/identity.ts';
import { competitionText } from '../core/text/competitions.ts';
import { isolate } from '../core/text/isolate.ts';
import { memberText } from '../core/text/members.ts';
import { Segmented } from '../core/ui/fields.tsx';
import { headStartsFor } from '../game/setup/game-choice.ts';
import { RequestForm } from './request-form.tsx';
import { type EntrantProps, isDoubles } from './shown.ts';

const text = competitionText.entries;

type PartnerProps = EntrantProps & { value: string; onChange(id: string): void };

function PartnerPicker({ view, entrant, value, onChange }: PartnerProps): VNode {
  const [first] = entrant.players;
  const others = view.entrants.flatMap(({ players }) => players).filter(({ id }) => id !== first.id);
  return (
    <label class="field">
      <span class="field-label">{memberText.pairs.partner({ name: isolate(first.name) })}</span>
      <select class="input" value={value} onChange={(event) => onChange(event.currentTarget.value)}>
        {value === '' && <option value="">{memberText.pairs.alone}</option>}
        {others.map(({ id, name }) => (
          <option key={id} value={id}>
            {name}
          </option>
        ))}
      </select>
    </label>
  );
}

/** An entrant's seed, handicap and partner, before the start. */
export function Placing(props: EntrantProps): VNode {
  const { view, entrant, change, onClose } = props;
  const { rules, coins: [rack] = [COINS_A_COLOUR], position } = view.match;
  const [seed, setSeed] = useState<number>();
  const [coins, setCoins] = useState(entrant.coins ?? null);
  const fewer = rules === 'practice' || position ? [] : headStartsFor({ rules, coins: rack });
  const [first, second] = entrant.players;
  const [partner, setPartner] = useState(second?.id ?? '');
  async function save(): Promise<void> {
    if (partner !== (second?.id ?? '')) await client.pairPlayers(view.id, [first.id, partner]);
    const options = { params: { id: view.id, playerId: first.id }, body: { seed, coins }, retries: 2 };
    await change(client.request('PATCH', '/api/competitions/:id/entrants/:playerId', options));
    onClose();
  }
  return (
    <RequestForm action={competitionText.save} run={save}>
      {isDoubles(view) && <PartnerPicker {...props} value={partner} onChange={setPartner} />}
      <label class="field">
        <span class="field-label">{text.seed}</span>
        <select
          class="input"
          value={seed ?? view.entrants.indexOf(entrant) + 1}
          onChange={(event) => setSeed(Number(event.currentTarget.value))}
        >
          {view.entrants.map(({ id }, index) => (
            <option key={id} value={index + 1}>
              {index + 1}
            </option>
          ))}
        </select>
        <span class="field-hint">{text.seedHint}</span>
      </label>
      {fewer.length > 0 && (
        <Segmented
          label={text.handicap}
          hint={text.handicapHint}
          options={[...fewer, null].map((value) => ({ value, label: value ?? rack }))}
          value={coins}
          onChange={setCoins}
        />
      )}
    </RequestForm>
  );
}
