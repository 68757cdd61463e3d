// A list of members is pasted or chosen, shown as it was understood, and only then saved.

import type { VNode } from 'preact';
import { useRef, useState } from 'preact/hooks';
import type { RosterPreview } from '../../api/competitions/schemas.ts';
import { useDraft } from '../account/drafts.ts';
import { client } from '../account/identity.ts';
import { once } from '../core/network/once.ts';
import { attempt, useTask } from '../core/network/use-task.ts';
import { memberText } from '../core/text/members.ts';
import { locale } from '../core/text/messages.ts';
import { Button } from '../core/ui/button.tsx';
import { Dialog } from '../core/ui/dialog.tsx';
import { Switch, TextField } from '../core/ui/fields.tsx';
import { Name } from '../core/ui/name.tsx';
import { Notice } from '../core/ui/states.tsx';
import { candidatesIn, OwnLinePicker, takeOwnLine } from './own-line.tsx';
import { RequestForm } from './request-form.tsx';
import { isDoubles, type MemberProps } from './shown.ts';

const text = memberText.list;

type DialogProps = MemberProps & { onClose(): void };
type Checked = RosterPreview & { list: string | Blob };

function Understood(props: DialogProps & { checked: Checked; onEntered(): void }): VNode {
  const { view, change, onClose, checked } = props;
  const { entrants, ignored, list } = checked;
  const [skips, setSkips] = useState(true);
  const count = entrants.filter(({ entered }) => !(entered && skips)).length;
  const candidates = candidatesIn(props, checked);
  const [ownLine, setOwnLine] = useState(candidates?.likely ?? '');
  async function save(): Promise<void> {
    const names = entrants.map((each) => each.names);
    const roster = await once(['roster', view.id, names, skips], (key) =>
      client.enterRoster(view.id, list, { entered: skips ? 'skip' : 'add' }, key),
    );
    props.onEntered();
    // The list is in by now, so a failure here must not invite sending it again.
    await attempt(() => takeOwnLine(props, roster, ownLine));
    await change(client.getCompetition(view.id));
    onClose();
  }
  return (
    <RequestForm action={text.save({ count })} run={save}>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, and a keyboard must be able to do that */}
      <ol class="plain-list card entrant-list understood" tabIndex={0} aria-label={text.label}>
        {entrants.map(({ line, names, entered }, index) => (
          <li key={index} class="entrant">
            <span class="seed">{line}</span>
            <Name>{names.join(' & ')}</Name>
            {entered && <span class="entrant-mark">{text.entered}</span>}
            {isDoubles(view) && names.length < 2 && <span class="entrant-mark">{memberText.pairs.alone}</span>}
          </li>
        ))}
      </ol>
      {ignored.length > 0 && (
        <p class="muted small">
          {text.ignored({ count: ignored.length, lines: new Intl.ListFormat(locale()).format(ignored.map(String)) })}
        </p>
      )}
      {candidates && <OwnLinePicker {...candidates} value={ownLine} onChange={setOwnLine} />}
      {entrants.some(({ entered }) => entered) && <Switch label={text.skip} checked={skips} onChange={setSkips} />}
    </RequestForm>
  );
}

export function RosterDialog(props: DialogProps): VNode {
  const { view, onClose } = props;
  const [typed, setTyped, dropTyped] = useDraft(`roster:${view.id}`, '');
  const [checked, setChecked] = useState<Checked | null>(null);
  const picker = useRef<HTMLInputElement>(null);
  const task = useTask();
  const check = (list: string | Blob) =>
    task.run(async () => setChecked({ ...(await client.previewRoster(view.id, list, { entered: 'skip' })), list }));
  function checkFile({ currentTarget: input }: { currentTarget: HTMLInputElement }): void {
    if (input.files?.[0]) void check(input.files[0]);
    // So that the same file can be chosen again, once it is mended.
    input.value = '';
  }

  return (
    <Dialog title={checked ? text.understood : view.status === 'open' ? text.open : text.late} onClose={onClose}>
      {checked ? (
        <>
          <Understood {...props} checked={checked} onEntered={dropTyped} />
          <Button variant="quiet" onClick={() => setChecked(null)}>
            {text.back}
          </Button>
        </>
      ) : (
        <>
          <TextField
            label={text.label}
            hint={isDoubles(view) ? text.pairsHint : text.hint}
            rows={7}
            value={typed}
            onInput={setTyped}
            autocapitalize="words"
            spellcheck={false}
          />
          {task.error && <Notice tone="danger">{task.error}</Notice>}
          <Button variant="primary" busy={task.busy} onClick={() => check(typed)}>
            {text.check}
          </Button>
          <Button onClick={() => picker.current?.click()}>{text.file}</Button>
          <input ref={picker} type="file" accept=".csv,.tsv,.txt,text/csv,text/plain" hidden onChange={checkFile} />
        </>
      )}
    </Dialog>
  );
}
