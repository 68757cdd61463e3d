import type { VNode } from 'preact';
import { tame } from '../text/isolate.ts';

/** A user's name on one line, in its own direction and cut to fit. Inside a sentence, use `isolate`. */
export function Name({ children }: { children: string }): VNode {
  return (
    <bdi class="name" translate={false}>
      {tame(children)}
    </bdi>
  );
}

/** Longer text from a user, which wraps. */
export function UserText({ children }: { children: string }): VNode {
  return <bdi class="user-text">{tame(children)}</bdi>;
}
