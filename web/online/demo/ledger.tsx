import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { sendTestPush } from '../../account/notifications/test-push.ts';
import { useTask } from '../../core/network/use-task.ts';
import { demoText as text } from '../../core/text/demo.ts';
import { Button } from '../../core/ui/button.tsx';
import { Notice } from '../../core/ui/states.tsx';
import type { DemoMatch, Entry } from './demo-match.ts';

const FIELDS = ['placement', 'angle', 'power'] as const;

function Pairs({ kind, pairs }: { kind: string; pairs: [string, string | number][] }): VNode {
  return (
    <dl class={kind}>
      {pairs.map(([name, value]) => (
        <div key={name}>
          <dt>{name}</dt>
          <dd>
            <bdi>{value}</bdi>
          </dd>
        </div>
      ))}
    </dl>
  );
}

function LedgerEntry({ entry: { seq, by, action, phoneHashes } }: { entry: Entry }): VNode {
  const differs = phoneHashes.some((hash) => hash && hash !== action.hash);
  const agreement = differs ? 'differ' : phoneHashes.every(Boolean) ? 'agree' : 'pending';
  const [first, second] = phoneHashes.map((hash, phone): [string, string] => [text.names[phone], hash ?? '…']);
  return (
    <li class="card stack demo-entry">
      <div class="row">
        <h3>{text.move({ number: seq, name: by })}</h3>
        <span class={`badge ${agreement}`}>{text[agreement]}</span>
      </div>
      {action.type === 'shot' ? (
        <Pairs kind="demo-integers" pairs={FIELDS.map((field) => [text.fields[field], action[field]])} />
      ) : (
        <p>{text.otherActions[action.type]}</p>
      )}
      <Pairs kind="demo-hashes" pairs={[first, [text.server, action.hash ?? ''], second]} />
    </li>
  );
}

/** Each stored action, with the three hashes that it led to. */
export function Ledger({ match }: { match: DemoMatch }): VNode {
  const [pushed, setPushed] = useState<string | null>(null);
  const task = useTask();
  const entries = match.entries.value;
  const push = (): Promise<void> => task.run(() => sendTestPush(match.phones[0].client).then(setPushed));
  return (
    <section class="demo-ledger" aria-labelledby="demo-ledger">
      <h2 id="demo-ledger">{text.ledger}</h2>
      <p class="muted small">{text.lead}</p>
      <Button icon="bell" busy={task.busy} onClick={push}>
        {text.testPush}
      </Button>
      {pushed && <Notice icon="bell">{pushed}</Notice>}
      {entries.length === 0 && <Notice icon="target">{text.firstShot({ name: text.names[0] })}</Notice>}
      {entries.length > 0 && (
        // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, and a keyboard must be able to scroll it
        <ol class="plain-list stack" tabIndex={0} aria-labelledby="demo-ledger" reversed>
          {entries.map((entry) => (
            <LedgerEntry key={entry.seq} entry={entry} />
          ))}
        </ol>
      )}
    </section>
  );
}
