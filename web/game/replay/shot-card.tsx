import type { ComponentChildren, VNode } from 'preact';
import type { Action } from '../../../shared-sim/index.ts';
import { replayText as text } from '../../core/text/replay.ts';
import { Name } from '../../core/ui/name.tsx';
import { valuesOf } from './shot-values.ts';

type ShotCardProps = {
  title: string;
  /** Who plays it. */
  player?: string;
  /** The name of a great shot. */
  praise?: string;
  sentence: string;
  action?: Action;
  children: ComponentChildren;
};

/** One shot in words and numbers, with what can be done about it. */
export function ShotCard({ title, player, praise, sentence, action, children }: ShotCardProps): VNode {
  const values = action?.type === 'shot' ? valuesOf(action) : null;
  return (
    <div class="card stack shot-card">
      <div aria-live="polite" aria-atomic="true">
        <div class="shot-card-title">
          <h2 tabIndex={-1}>{title}</h2>
          {player && (
            <span class="badge">
              <Name>{player}</Name>
            </span>
          )}
        </div>
        <p class="user-text">
          {praise && <strong>{praise} · </strong>}
          {sentence}
        </p>
      </div>
      {values && (
        <dl class="shot-values">
          {(['placement', 'angle', 'power'] as const).map((part) => (
            <div key={part}>
              <dt>{text[part]}</dt>
              <dd>{values[part]}</dd>
            </div>
          ))}
        </dl>
      )}
      {children}
    </div>
  );
}
