import type { VNode } from 'preact';
import { useEffect } from 'preact/hooks';
import type { MatchPage, View } from '../../../client/index.ts';
import { matchText } from '../../text/match.ts';
import { Button } from '../../ui/button.tsx';
import type { Account } from '../account.ts';
import { place } from '../place.ts';
import { onReturn } from '../returning.ts';
import { useAnswer } from '../use-answer.ts';
import { matchHref } from '../views.ts';
import type { SessionProps } from './session-props.ts';

/** Those waiting come first in the list, so the top of it is enough. */
async function findNext({ client, saved, queue }: Account, afterId: string): Promise<View | undefined> {
  if (place !== 'app') return undefined;
  const views = await client.request<MatchPage>('GET', '/api/matches?limit=3').then(
    ({ matches }) => matches,
    () => saved.list(),
  );
  return views.find(({ id, waiting }) => waiting && id !== afterId && queue.movesOf(id).length === 0);
}

/** Leads to another match that is waiting on the player. Nothing if there is none. */
export function NextMatch({ session, size }: SessionProps & { size?: 'small' }): VNode | null {
  const { answer, askAgain } = useAnswer(() => findNext(session.account, session.id), []);
  useEffect(() => onReturn(askAgain), []);
  if (!answer) return null;
  return (
    <Button variant={size ? 'primary' : 'secondary'} size={size} icon="next" href={matchHref(answer)}>
      {matchText.next}
    </Button>
  );
}
