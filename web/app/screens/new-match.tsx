import { LeaveSwitch } from '../../account/seats/leave.tsx';
import '../../online/invite/invite.css';
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { useLocation } from 'preact-iso/router';
import { client, useProfile } from '../../account/identity.ts';
import { AlreadyPlay, NameForm } from '../../account/name-form.tsx';
import { once } from '../../core/network/once.ts';
import { matchHref } from '../../core/network/views.ts';
import { inviteText } from '../../core/text/invite.ts';
import { setupText } from '../../core/text/setup.ts';
import { Disclosure } from '../../core/ui/fields.tsx';
import { Screen } from '../../core/ui/screen.tsx';
import { CardChoice, CardPicker } from '../../game/setup/card-picker.tsx';
import { CARD_NAMES } from '../../game/setup/cards.ts';
import { cardOf, rackOf, setupOf } from '../../game/setup/game-choice.ts';
import { headStartOf } from '../../game/setup/head-start.ts';
import { PastOpponents } from '../../online/invite/opponents.tsx';
import { OptionFields, type Options, openingOptions, rememberGame, toRequest } from '../../online/invite/options.tsx';

const text = inviteText.create;

export default function NewMatch(): VNode {
  const { route } = useLocation();
  const profile = useProfile();
  const [options, setOptions] = useState(openingOptions);
  // A game that was remembered must be in sight.
  const [opensOnTournament] = useState(cardOf(setupOf(options), options.guide) === 'tournament');
  const [allows, setAllows] = useState(true);
  const headStart = headStartOf(rackOf(options), (side) => ({ who: side === 0 ? 'you' : 'they' }));

  function change(part: Partial<Options>): void {
    setOptions({ ...options, ...part });
    rememberGame({ ...options, ...part });
  }

  async function create(opponent?: string): Promise<void> {
    // A past opponent may be a stranger from Quick match, so a challenge leaves it as it was.
    const seatLink = opponent || options.seats !== 2 ? undefined : allows;
    const view = await once(['match', options, opponent, seatLink], (key) =>
      client.createMatch({ ...toRequest(options, key), opponent, seatLink }, key),
    );
    route(matchHref(view, view.players.length === 2 && view.code ? 'invite' : undefined), true);
  }

  return (
    <Screen title={text.title}>
      <div class="terms-card brief">
        <h2>{text.heading}</h2>
        <p>{text.detail}</p>
        {headStart && <p>{headStart}</p>}
      </div>
      <CardPicker value={options} onChange={change} names={opensOnTournament ? CARD_NAMES : ['short', 'standard']} />
      <NameForm action={text.action} icon="invite" onSubmit={create}>
        {options.seats === 2 && <LeaveSwitch checked={allows} onChange={setAllows} />}
        <Disclosure summary={setupText.more}>
          {!opensOnTournament && <CardChoice name="tournament" value={options} onChange={change} />}
          <OptionFields value={options} onChange={change} />
        </Disclosure>
      </NameForm>
      {!profile && <AlreadyPlay />}
      {profile && options.seats === 2 && <PastOpponents onChallenge={create} />}
    </Screen>
  );
}
