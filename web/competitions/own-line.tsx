// An organiser who plays is in from the start, and is usually on the club's list too, perhaps by a fuller name.
import type { VNode } from 'preact';
import type { Roster, RosterPreview } from '../../api/competitions/schemas.ts';
import { client } from '../account/identity.ts';
import { isolate } from '../core/text/isolate.ts';
import { memberText } from '../core/text/members.ts';
import { type MemberProps, ownEntrant } from './shown.ts';

const text = memberText.list.own;

/** `likely` is the one of `names` that is the organiser's own, or else empty. */
type Candidates = { own: string; names: string[]; likely: string };

/** Null unless the list could enter the organiser a second time. */
export function candidatesIn({ view, me }: MemberProps, { entrants }: RosterPreview): Candidates | null {
  const [player, partner] = ownEntrant(view, me)?.players ?? [];
  if (view.status !== 'open' || !player || partner) return null;
  const isOwn = (name: string): boolean => name.toLowerCase() === player.name.toLowerCase();
  if (entrants.some(({ names, entered }) => entered && names.some(isOwn))) return null;
  const names = [...new Set(entrants.flatMap(({ names, entered }) => (entered ? [] : names)))];
  return names.length > 0 ? { own: player.name, names, likely: names.find(isOwn) ?? '' } : null;
}

/** The organiser moves to the listed place of this name, and so has its seed and its partner. */
export async function takeOwnLine({ view, me }: MemberProps, roster: Roster, name: string): Promise<void> {
  const link = roster.entrants.flatMap(({ players }) => players).find((player) => player.name === name);
  if (!link) return;
  await client.withdrawEntrant(view.id, me);
  await client.claimPlace(new URL(link.url).hash.slice(1));
}

type PickerProps = Candidates & { value: string; onChange(name: string): void };

export function OwnLinePicker({ own, names, value, onChange }: PickerProps): VNode {
  return (
    <label class="field">
      <span class="field-label">{text.ask}</span>
      <select class="input" value={value} onChange={(event) => onChange(event.currentTarget.value)}>
        <option value="">{text.none}</option>
        {names.map((name) => (
          <option key={name} value={name}>
            {name}
          </option>
        ))}
      </select>
      <span class="field-hint">{text.hint({ name: isolate(own) })}</span>
    </label>
  );
}
