import type { VNode } from 'preact';
import type { NewCompetition } from '../../client/internal.ts';
import { competitionText as text } from '../core/text/competitions.ts';
import { Segmented } from '../core/ui/fields.tsx';

type Kind = NewCompetition['kind'];

export function KindPicker({ value, onChange }: { value: Kind; onChange(kind: Kind): void }): VNode {
  return (
    <Segmented
      label={text.create.kind}
      options={(['league', 'groups', 'knock-out'] as const).map((kind) => ({ value: kind, label: text.kinds[kind] }))}
      hint={text.create.kindHints[value]}
      value={value}
      onChange={onChange}
    />
  );
}
