import type { ComponentChildren, VNode } from 'preact';
import type { View } from '../../../client/internal.ts';
import { onlineText } from '../text/online.ts';
import { Button } from '../ui/button.tsx';
import { Notice } from '../ui/states.tsx';
import { Failure } from './failure.tsx';
import { useAnswer } from './use-answer.ts';
import { useTask } from './use-task.ts';

type Page<Item> = { matches: Item[]; next: string | null };

type Props<Item> = {
  ask(cursor?: string): Promise<Page<Item>>;
  /** Draws those fetched so far, with the button that fetches more. */
  children(matches: Item[], more: ComponentChildren): VNode | null;
};

/** A list of matches that grows a page at a time. */
export function Pages<Item extends View>({ ask, children }: Props<Item>): VNode | null {
  const { answer, error, askAgain, change } = useAnswer(() => ask(), []);
  const task = useTask();
  if (!answer) return error ? <Failure error={error} onRetry={askAgain} /> : null;
  const { matches, next } = answer;
  async function showMore(cursor: string): Promise<void> {
    const page = await ask(cursor);
    const unseen = page.matches.filter(({ id }) => !matches.some((known) => known.id === id));
    await change(Promise.resolve({ ...page, matches: [...matches, ...unseen] }));
  }
  return children(
    matches,
    <>
      {task.error && <Notice tone="danger">{task.error}</Notice>}
      {next && (
        <Button variant="quiet" icon="down" busy={task.busy} onClick={() => task.run(() => showMore(next))}>
          {onlineText.list.more}
        </Button>
      )}
    </>,
  );
}
