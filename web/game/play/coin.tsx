import type { VNode } from 'preact';

/** A small picture of a piece, for beside the words that name it. */
export function Coin({ kind }: { kind: 'white' | 'black' | 'queen' | 'striker' | 'empty' }): VNode {
  return <span class={`coin coin-${kind}`} />;
}
