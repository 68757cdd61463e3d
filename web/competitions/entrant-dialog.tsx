// What the organiser can do about one entrant.
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { MemberLink } from '../../api/competitions/schemas.ts';
import { useDraft } from '../account/drafts.ts';
import { client } from '../account/identity.ts';
import { ConfirmRequest, type RequestToConfirm } from '../core/network/confirm-request.tsx';
import { isMalformed } from '../core/network/malformed.ts';
import { once } from '../core/network/once.ts';
import { competitionText } from '../core/text/competitions.ts';
import { isolate } from '../core/text/isolate.ts';
import { memberText } from '../core/text/members.ts';
import { onlineText } from '../core/text/online.ts';
import { Button } from '../core/ui/button.tsx';
import { Dialog } from '../core/ui/dialog.tsx';
import { TextField } from '../core/ui/fields.tsx';
import { Name } from '../core/ui/name.tsx';
import { Placing } from './placing.tsx';
import { RequestForm } from './request-form.tsx';
import { type EntrantProps, named, type Player } from './shown.ts';

const text = competitionText.entries;

type DialogProps = EntrantProps & { onLink(link: MemberLink): void };

function SubstituteDialog({ view, player, change, onLink, onClose }: DialogProps & { player: Player }): VNode {
  const [name, setName, dropName] = useDraft(`substitute:${view.id}:${player.id}`, '');
  const [isBad, setBad] = useState(false);
  async function save(): Promise<void> {
    const made = once(['substitute', view.id, player.id, name], (key) =>
      client.substitutePlayer(view.id, player.id, name, key),
    )
      .then(onLink)
      .then(dropName);
    setBad(await isMalformed(change(made.then(() => client.getCompetition(view.id)))));
  }
  const { substitute } = memberText;
  return (
    <Dialog title={substitute.title({ name: isolate(player.name) })} onClose={onClose}>
      <RequestForm action={competitionText.save} run={save}>
        <TextField
          label={substitute.name}
          hint={substitute.detail}
          error={isBad ? onlineText.name.rule : null}
          value={name}
          onInput={setName}
          autocapitalize="words"
          autocomplete="off"
        />
      </RequestForm>
    </Dialog>
  );
}

export function EntrantDialog(props: DialogProps): VNode {
  const { view, me, entrant, change, onLink, onClose } = props;
  const [toConfirm, setToConfirm] = useState<RequestToConfirm | null>(null);
  const [leaver, setLeaver] = useState<Player | null>(null);
  const { id, status } = view;
  const { players, withdrawn } = entrant;
  const name = named(view, entrant.id);

  // Only someone who has come is kept among the removed.
  const removeBefore = players.every(({ unclaimed }) => unclaimed) ? memberText.link.removed : text.removeBefore;
  const remove: RequestToConfirm = {
    title: text.removeTitle(name),
    detail: status === 'open' ? removeBefore : text.removeAfter,
    action: text.remove,
    run: () => change(client.withdrawEntrant(id, entrant.id).then(() => client.getCompetition(id))),
  };
  const reinstate: RequestToConfirm = {
    ...memberText.reinstate,
    title: memberText.reinstate.title(name),
    run: () => change(client.reinstateEntrant(id, entrant.id)),
  };
  const handOver = (player: Player): RequestToConfirm => ({
    title: text.handOverTitle({ name: isolate(player.name) }),
    detail: text.handOverDetail,
    action: text.handOver,
    run: () =>
      change(
        client
          .request('PATCH', '/api/competitions/:id', { params: { id }, body: { organiser: player.id }, retries: 2 })
          // If an answer was lost, the next try finds that it is no longer theirs to give.
          .catch((error) => (error.code === 'organiser_only' ? client.getCompetition(id) : Promise.reject(error))),
      ),
  });
  const reissue = (player: Player): RequestToConfirm => ({
    title: memberText.link.reissueTitle({ name: isolate(player.name) }),
    detail: memberText.link.reissueDetail,
    action: memberText.link.reissue,
    run: () => client.memberLink(id, player.id, { replace: true }).then(onLink),
  });

  function actsOn(player: Player): VNode {
    const isOther = player.id !== me && !withdrawn;
    return (
      <div key={player.id} class="stack">
        {players.length > 1 && (
          <h3>
            <Name>{player.name}</Name>
          </h3>
        )}
        <div class="member-acts">
          {isOther && player.allowsLink && (
            <Button size="small" onClick={() => setToConfirm(reissue(player))}>
              {memberText.link.reissue}
            </Button>
          )}
          <Button size="small" onClick={() => setLeaver(player)}>
            {memberText.substitute.open}
          </Button>
          {isOther && !player.unclaimed && (
            <Button size="small" onClick={() => setToConfirm(handOver(player))}>
              {text.handOver}
            </Button>
          )}
        </div>
      </div>
    );
  }

  if (toConfirm) return <ConfirmRequest {...toConfirm} onClose={onClose} />;
  if (leaver) return <SubstituteDialog {...props} player={leaver} />;
  return (
    <Dialog title={name.name} onClose={onClose}>
      {status === 'open' && <Placing {...props} />}
      {withdrawn && !players.some(({ deleted }) => deleted) && (
        <Button variant="primary" onClick={() => setToConfirm(reinstate)}>
          {reinstate.action}
        </Button>
      )}
      {players.map(actsOn)}
      {!withdrawn && !players.some((player) => player.id === me) && (
        <Button variant="danger" onClick={() => setToConfirm(remove)}>
          {text.remove}
        </Button>
      )}
    </Dialog>
  );
}
