// What an entrant or the organiser can do to the competition as a whole.
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { useLocation } from 'preact-iso/router';
import { client, linkTo } from '../account/identity.ts';
import { ConfirmRequest, type RequestToConfirm } from '../core/network/confirm-request.tsx';
import { isMalformed } from '../core/network/malformed.ts';
import { attempt } from '../core/network/use-task.ts';
import { competitionText } from '../core/text/competitions.ts';
import { memberText } from '../core/text/members.ts';
import { momentOf } from '../core/text/values.ts';
import { Button } from '../core/ui/button.tsx';
import { Dialog } from '../core/ui/dialog.tsx';
import { Segmented, Switch, TextField } from '../core/ui/fields.tsx';
import { ShareLink } from '../core/ui/share-link.tsx';
import { NAME_CHARACTERS } from './create-form.tsx';
import { KindPicker } from './kind-picker.tsx';
import { Downloads } from './page.tsx';
import { RequestForm } from './request-form.tsx';
import { type MemberProps, ownEntrant } from './shown.ts';

const text = competitionText.tools;
const DAY_MS = 86_400_000;

type DialogProps = MemberProps & { onClose(): void };

/** It asks for a date, worked out from the one on show when it opened, so that a repeat adds nothing more. */
function ExtendDialog({ view, round, change, onClose }: DialogProps & { round: number }): VNode {
  const [days, setDays] = useState(1);
  const [was] = useState(Date.parse(view.rounds[round - 1].finishBy));
  const finishBy = new Date(was + days * DAY_MS).toISOString();
  return (
    <Dialog title={text.extend} onClose={onClose}>
      <RequestForm
        action={competitionText.save}
        run={() => change(client.extendRound(view.id, round, finishBy)).then(onClose)}
      >
        <Segmented
          label={text.extendBy}
          hint={text.extendHint({ time: momentOf(finishBy) })}
          options={[1, 2, 3, 7, 14].map((value) => ({ value, label: value }))}
          value={days}
          onChange={setDays}
        />
      </RequestForm>
    </Dialog>
  );
}

export function Extend({ round, ...props }: MemberProps & { round: number }): VNode | null {
  const [opened, setOpened] = useState<number>();
  if (props.view.fixtures.every((each) => each.round !== round || each.status === 'settled')) return null;
  return (
    <>
      <Button size="small" icon="clock" onClick={() => setOpened(round)}>
        {text.extend}
      </Button>
      {opened === round && <ExtendDialog {...props} round={round} onClose={() => setOpened(undefined)} />}
    </>
  );
}

function ShareDialog({ view, me, change, onClose }: DialogProps): VNode {
  const { id, followToken, organiser } = view;
  const send = (method: 'PUT' | 'DELETE'): Promise<void> =>
    change(client.request(method, '/api/competitions/:id/follow-link', { params: { id }, retries: 2 }));
  return (
    <Dialog title={text.share} onClose={onClose}>
      <p>{text.shareDetail}</p>
      {followToken && <ShareLink url={linkTo(`/follow/${followToken}`)} label={text.link} />}
      {followToken && (
        <Button icon="eye" href={`/follow/${followToken}/wall`}>
          {text.wall}
        </Button>
      )}
      {organiser?.id === me && (
        <Button
          variant={followToken ? 'quiet' : 'primary'}
          onClick={() => attempt(() => send(followToken ? 'DELETE' : 'PUT'))}
        >
          {followToken ? text.revoke : text.makeLink}
        </Button>
      )}
    </Dialog>
  );
}

function RenameDialog({ view, change, onClose }: DialogProps): VNode {
  const [name, setName] = useState(view.name);
  const [isBad, setBad] = useState(false);
  async function save(): Promise<void> {
    const request = client.request('PATCH', '/api/competitions/:id', {
      params: { id: view.id },
      body: { name },
      retries: 2,
    });
    setBad(await isMalformed(change(request).then(onClose)));
  }
  const error = isBad ? competitionText.create.nameRule({ most: NAME_CHARACTERS }) : null;
  return (
    <Dialog title={text.rename} onClose={onClose}>
      <RequestForm action={competitionText.save} run={save}>
        <TextField label={competitionText.create.name} error={error} value={name} onInput={setName} />
      </RequestForm>
    </Dialog>
  );
}

function KindDialog({ view, change, onClose }: DialogProps): VNode {
  const [kind, setKind] = useState(view.kind);
  const save = (): Promise<void> =>
    change(client.request('PATCH', '/api/competitions/:id', { params: { id: view.id }, body: { kind }, retries: 2 }));
  return (
    <Dialog title={text.changeKind} onClose={onClose}>
      <RequestForm action={competitionText.save} run={() => save().then(onClose)}>
        <KindPicker value={kind} onChange={setKind} />
      </RequestForm>
    </Dialog>
  );
}

export function Tools(props: MemberProps): VNode {
  const { view, me, change } = props;
  const { id, status, endedAt } = view;
  const { route } = useLocation();
  const [open, setOpen] = useState<'share' | 'kind' | 'rename' | 'withdraw' | 'cancel' | null>(null);
  const onClose = (): void => setOpen(null);
  const isOrganiser = view.organiser?.id === me;
  const entrant = ownEntrant(view, me);
  const own = entrant?.players.find((player) => player.id === me);
  const setLeave = (on: boolean): Promise<void> =>
    change(client.request(on ? 'PUT' : 'DELETE', '/api/competitions/:id/seat-link', { params: { id }, retries: 2 }));
  const withdraw: RequestToConfirm = {
    title: text.withdrawTitle,
    detail: status === 'open' ? text.withdrawBefore : text.withdrawAfter,
    action: text.withdraw,
    async run() {
      // If an answer is lost before the start, the next try finds that they already have no part in it.
      await client.withdrawEntrant(id, me).catch((error) => {
        if (error.code !== 'competition_not_found') throw error;
      });
      if (status === 'open' && !isOrganiser) route('/', true);
      else await change(client.getCompetition(id));
    },
  };
  const cancel: RequestToConfirm = { ...text.cancel, run: () => change(client.cancelCompetition(id)) };
  return (
    <div class="stack">
      {isOrganiser && status === 'open' && <Button onClick={() => setOpen('kind')}>{text.changeKind}</Button>}
      {(isOrganiser || view.followToken) && (
        <Button icon="share" onClick={() => setOpen('share')}>
          {text.share}
        </Button>
      )}
      {!endedAt && !isOrganiser && own && (
        <Switch
          label={memberText.claim.allow}
          checked={own.allowsLink === true}
          onChange={(on) => attempt(() => setLeave(on))}
        />
      )}
      <Downloads view={view} address={`/api/competitions/${id}`} />
      {endedAt && (
        <Button icon="trophy" href="/competitions">
          {competitionText.ending.another}
        </Button>
      )}
      <div class="row fill">
        {isOrganiser && (
          <Button variant="quiet" size="small" onClick={() => setOpen('rename')}>
            {text.rename}
          </Button>
        )}
        {!endedAt && entrant && !entrant.withdrawn && (
          <Button variant="quiet" size="small" onClick={() => setOpen('withdraw')}>
            {text.withdraw}
          </Button>
        )}
        {!endedAt && isOrganiser && (
          <Button variant="quiet" size="small" onClick={() => setOpen('cancel')}>
            {text.cancel.action}
          </Button>
        )}
      </div>
      {open === 'share' && <ShareDialog {...props} onClose={onClose} />}
      {open === 'kind' && <KindDialog {...props} onClose={onClose} />}
      {open === 'rename' && <RenameDialog {...props} onClose={onClose} />}
      {open === 'withdraw' && <ConfirmRequest {...withdraw} onClose={onClose} />}
      {open === 'cancel' && <ConfirmRequest {...cancel} onClose={onClose} />}
    </div>
  );
}
