import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { COINS_A_COLOUR } from '../../shared-sim/internal.ts';
import { client } from '../account/identity.ts';
import { ConfirmRequest, type RequestToConfirm } from '../core/network/confirm-request.tsx';
import { competitionText } from '../core/text/competitions.ts';
import { Button } from '../core/ui/button.tsx';
import { Dialog } from '../core/ui/dialog.tsx';
import { Segmented } from '../core/ui/fields.tsx';
import { Name } from '../core/ui/name.tsx';
import { headStartsFor } from '../game/setup/game-choice.ts';
import { RequestForm } from './request-form.tsx';
import { type Entrant, findEntrant, type MemberProps, named, nameOf, type ShownProps } from './shown.ts';

const text = competitionText.entries;

/** What sets an entrant apart, wherever they are listed. */
export function Marks({ entrant, me }: { entrant: Entrant; me?: string }): VNode {
  return (
    <>
      {entrant.id === me && <span class="badge">{competitionText.you}</span>}
      {entrant.coins && <span class="entrant-mark">{text.coins({ coins: entrant.coins })}</span>}
      {entrant.withdrawn && <span class="entrant-mark">{text.withdrawn}</span>}
    </>
  );
}

/** By seed. */
export function EntrantList({ view, me, onPick }: ShownProps & { onPick?(id: string): void }): VNode {
  if (view.entrants.length === 0) return <p class="muted">{text.none}</p>;
  const Row = onPick ? 'button' : 'div';
  return (
    <ol class="plain-list card entrant-list">
      {view.entrants.map((entrant, index) => (
        <li key={entrant.id}>
          <Row class="entrant" onClick={onPick && (() => onPick(entrant.id))}>
            <span class="seed">{index + 1}</span>
            <Name>{nameOf(view, entrant.id)}</Name>
            <Marks entrant={entrant} me={me} />
          </Row>
        </li>
      ))}
    </ol>
  );
}

type EntrantProps = MemberProps & { entrant: Entrant; onClose(): void };

function Placing({ view, entrant, change, onClose }: EntrantProps): VNode {
  const { rules, coins: [rack] = [COINS_A_COLOUR], position } = view.match;
  const [seed, setSeed] = useState<number>();
  const [coins, setCoins] = useState(entrant.coins ?? null);
  const fewer = rules === 'practice' || position ? [] : headStartsFor({ rules, coins: rack });
  const options = { params: { id: view.id, playerId: entrant.id }, body: { seed, coins }, retries: 2 };
  const save = (): Promise<void> =>
    change(client.request('PATCH', '/api/competitions/:id/entrants/:playerId', options)).then(onClose);
  return (
    <RequestForm action={competitionText.save} run={save}>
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

function EntrantDialog(props: EntrantProps): VNode {
  const { view, me, entrant, change, onClose } = props;
  const [toConfirm, setToConfirm] = useState<RequestToConfirm | null>(null);
  const { id, status } = view;
  const remove: RequestToConfirm = {
    title: text.removeTitle(named(view, entrant.id)),
    detail: status === 'open' ? text.removeBefore : text.removeAfter,
    action: text.remove,
    run: () => change(client.withdrawEntrant(id, entrant.id).then(() => client.getCompetition(id))),
  };
  const handOver: RequestToConfirm = {
    title: text.handOverTitle(named(view, entrant.id)),
    detail: text.handOverDetail,
    action: text.handOver,
    run: () =>
      change(client.request('PATCH', '/api/competitions/:id', { params: { id }, body: { organiser: entrant.id } })),
  };
  if (toConfirm) return <ConfirmRequest {...toConfirm} onClose={onClose} />;
  return (
    <Dialog title={named(view, entrant.id).name} onClose={onClose}>
      {status === 'open' && <Placing {...props} />}
      {entrant.id !== me && !entrant.withdrawn && (
        <div class="row fill">
          <Button onClick={() => setToConfirm(handOver)}>{text.handOver}</Button>
          <Button variant="danger" onClick={() => setToConfirm(remove)}>
            {text.remove}
          </Button>
        </div>
      )}
    </Dialog>
  );
}

/** The list, in which the organiser can pick someone. */
export function Entrants(props: MemberProps): VNode {
  const { view, me } = props;
  const [picked, setPicked] = useState<string | null>(null);
  const entrant = findEntrant(view, picked);
  const mayPick = view.organiser?.id === me && !view.endedAt;
  const hasChoices = entrant && (view.status === 'open' || (entrant.id !== me && !entrant.withdrawn));
  return (
    <>
      <EntrantList view={view} me={me} onPick={mayPick ? setPicked : undefined} />
      {mayPick && hasChoices && <EntrantDialog {...props} entrant={entrant} onClose={() => setPicked(null)} />}
    </>
  );
}
