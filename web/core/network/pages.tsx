import type { ComponentChildren, VNode } from 'preact';
import { useRef } from 'preact/hooks';
import type { View } from '../../../client/internal.ts';
import { onlineText } from '../text/online.ts';
import { Button } from '../ui/button.tsx';
import { Notice } from '../ui/states.tsx';
import { Failure } from './failure.tsx';
import { ON_RETURN, useAnswer } from './use-answer.ts';
import { useTask } from './use-task.ts';

type Page<Item> = { matches: Item[]; next: string | null };

type Props<Item> = {
  ask(cursor?: string): Promise<Page<Item>>;
  /** Draws those fetched so far, with the button that fetches more. */
  children(matches: Item[], more: ComponentChildren): VNode | null;
};

/** A match that moves down the list between two pages comes in both. */
function joined<Item extends View>(known: Item[], page: Page<Item>): Page<Item> {
  const unseen = page.matches.filter(({ id }) => !known.some((each) => each.id === id));
  return { ...page, matches: [...known, ...unseen] };
}

/** A list of matches that grows a page at a time. On a return to it, all its pages are fetched again. */
export function Pages<Item extends View>({ ask, children }: Props<Item>): VNode | null {
  const pages = useRef(1);
  async function askForAll(): Promise<Page<Item>> {
    let all = await ask();
    for (let count = 1; count < pages.current && all.next; count++) all = joined(all.matches, await ask(all.next));
    return all;
  }
  const { answer, error, askAgain, change } = useAnswer(askForAll, [], ON_RETURN);
  const task = useTask();
  if (!answer) return error ? <Failure error={error} onRetry={askAgain} /> : null;
  const { matches, next } = answer;
  async function showMore(cursor: string): Promise<void> {
    const page = await ask(cursor);
    pages.current++;
    await change(Promise.resolve(joined(matches, page)));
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
