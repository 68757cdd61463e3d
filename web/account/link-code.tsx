import type { VNode } from 'preact';
import { useEffect } from 'preact/hooks';
import type { LinkCode as Link } from '../../api/players/schemas.ts';
import { useAnswer } from '../core/network/use-answer.ts';
import { explain } from '../core/network/use-task.ts';
import { accountText } from '../core/text/account.ts';
import { Button } from '../core/ui/button.tsx';
import { Loading, Notice } from '../core/ui/states.tsx';
import { useTicking } from '../core/ui/timers.ts';
import { client } from './identity.ts';
import { SecretCode } from './secret-code.tsx';

const text = accountText.link;
const MINUTE_MS = 60_000;
const RECOUNT_MS = 1000;
const REFRESH_MS = 2000;

function useMinutesUntil(time: string | undefined): number {
  useTicking(RECOUNT_MS);
  return time ? Math.ceil((Date.parse(time) - client.serverNow()) / MINUTE_MS) : 0;
}

/** Whether the code has been used. */
function useIsUsed(link: Link | undefined, onUsed?: () => void): boolean {
  async function ask(): Promise<boolean> {
    if (!link) return false;
    const { unused } = await client.request('GET', '/api/me/link-codes');
    // A code that has expired has gone too, and the two clocks may differ a little.
    return !unused && Date.parse(link.expiresAt) - client.serverNow() >= REFRESH_MS;
  }
  const isUsed = useAnswer(ask, [link], (isDone) => (isDone ? null : REFRESH_MS)).answer === true;
  useEffect(() => (isUsed ? onUsed?.() : undefined), [isUsed]);
  return isUsed;
}

/** Makes a code that signs one more device in, and shows it for as long as it works. */
export function LinkCode({ picture, onUsed }: { picture?: (code: string) => VNode; onUsed?(): void }): VNode {
  const { answer, error, askAgain } = useAnswer(() => client.request('POST', '/api/me/link-codes'), []);
  const minutes = useMinutesUntil(answer?.expiresAt);
  const isUsed = useIsUsed(answer, onUsed);
  if (!answer && !error) return <Loading />;
  if (isUsed) return <Notice tone="good">{text.used}</Notice>;
  if (!answer || minutes <= 0) {
    return (
      <div class="stack">
        <Notice tone="warn">{error ? explain(error) : text.expired}</Notice>
        <Button icon="again" onClick={askAgain}>
          {text.again}
        </Button>
      </div>
    );
  }
  return (
    <div class="stack">
      {picture?.(answer.code)}
      <SecretCode key={answer.code} code={answer.code} />
      <p class="field-hint">{text.validFor({ minutes })}</p>
    </div>
  );
}
