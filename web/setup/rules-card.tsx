import type { VNode } from 'preact';
import type { RuleSet } from '../../shared-sim/types.ts';
import { rulesText } from '../text/rules.ts';

export function RulesCard({ rules }: { rules: RuleSet }): VNode {
  return (
    <dl class="stack">
      {rulesText.sets[rules].card.map(({ heading, text }) => (
        <div key={heading}>
          <dt class="field-label">{heading}</dt>
          <dd>{text}</dd>
        </div>
      ))}
    </dl>
  );
}
