// The organiser decides a fixture, or takes that back. Either may begin the next match at once, so each is confirmed.

import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { useDraft } from '../account/drafts.ts';
import { client } from '../account/identity.ts';
import { ConfirmRequest, type RequestToConfirm } from '../core/network/confirm-request.tsx';
import { competitionText } from '../core/text/competitions.ts';
import { Button } from '../core/ui/button.tsx';
import { countCharacters, MAX_CHARACTERS } from '../core/ui/characters.ts';
import { ChoiceList, Disclosure, TextField } from '../core/ui/fields.tsx';
import { Name } from '../core/ui/name.tsx';
import { Notice } from '../core/ui/states.tsx';
import { type Fixture, type MemberProps, named, nameOf } from './shown.ts';

const text = competitionText.fixture;

type AwardProps = MemberProps & { fixture: Fixture };

function AwardForm({ view, fixture, change, ask }: AwardProps & { ask(request: RequestToConfirm): void }): VNode {
  const [winner, setWinner] = useState<string | null>(null);
  const [reason, setReason, dropReason] = useDraft(`award:${view.id}:${fixture.number}`, '');
  const [hasTried, setTried] = useState(false);
  const isBadReason = reason.trim() === '' || countCharacters(reason.trim()) > MAX_CHARACTERS;

  function submit(event: Event): void {
    event.preventDefault();
    setTried(true);
    if (!winner || isBadReason) return;
    const loser = fixture.players.find((id) => id !== winner) ?? null;
    ask({
      title: text.awardTitle(named(view, winner)),
      detail: text.awardDetail(named(view, loser)),
      action: text.awardAction,
      run: () => change(client.awardFixture(view.id, fixture.number, { winner, reason })).then(dropReason),
    });
  }
  return (
    <form class="stack loose" onSubmit={submit}>
      <ChoiceList
        label={text.winner}
        options={fixture.players.map((value) => ({ value, label: <Name>{nameOf(view, value)}</Name> }))}
        value={winner}
        onChange={setWinner}
      />
      {hasTried && !winner && <Notice tone="danger">{text.chooseWinner}</Notice>}
      <TextField
        label={text.reason}
        hint={text.reasonHint}
        error={hasTried && isBadReason ? text.reasonRule({ most: MAX_CHARACTERS }) : null}
        value={reason}
        onInput={setReason}
      />
      <Button type="submit" variant="primary">
        {text.award}
      </Button>
    </form>
  );
}

export function Award(props: AwardProps): VNode | null {
  const { view, fixture, change } = props;
  const [asked, ask] = useState<RequestToConfirm | null>(null);
  if (fixture.final || fixture.players.includes(null)) return null;
  const takeBack: RequestToConfirm = {
    ...text.takeBack,
    run: () => change(client.takeBackAward(view.id, fixture.number)),
  };
  return (
    <>
      {fixture.decidedBy === 'awarded' && <Button onClick={() => ask(takeBack)}>{text.takeBack.action}</Button>}
      <Disclosure key={`${fixture.winner} ${fixture.reason}`} summary={fixture.decidedBy ? text.correct : text.award}>
        <AwardForm {...props} ask={ask} />
      </Disclosure>
      {asked && <ConfirmRequest {...asked} onClose={() => ask(null)} />}
    </>
  );
}
