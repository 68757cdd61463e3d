import './invite.css';
import type { ComponentChildren, VNode } from 'preact';
import type { Invite } from '../../../api/matches/schemas.ts';
import type { View } from '../../../client/internal.ts';
import { inviteText } from '../../core/text/invite.ts';
import { RackPicture } from '../../game/setup/card-picker.tsx';
import { type Game, phrasesOf } from '../../game/setup/describe.ts';

const text = inviteText.terms;

type Terms = Game &
  Pick<Invite, 'seats' | 'pace' | 'turnDays'> & {
    /** Its time, where that is not a turn's: such a match is never without a limit. */
    limit?: string;
  };

export function termsOf({ state, pace, turnDays }: View): Terms {
  return { ...state.setup, pace, turnDays };
}

function phrases(terms: Terms): string[] {
  const { seats, pace, turnDays, limit } = terms;
  const time = turnDays ? text.perTurn({ days: turnDays }) : text.noLimit;
  const times = [pace === 'live' ? text.live : time, ...(limit ? [limit] : [])].filter(
    (phrase) => !limit || phrase !== text.noLimit,
  );
  return [...(seats === 4 ? [text.doubles] : []), ...phrasesOf(terms), ...times];
}

type TermsCardProps = { heading: string; terms: Terms; headStart: string | null; children?: ComponentChildren };

/** What is being offered, under a picture of its board. */
export function TermsCard({ heading, terms, headStart, children }: TermsCardProps): VNode {
  return (
    <div class="terms-card">
      <RackPicture game={terms} size={132} />
      <h2 class="user-text">{heading}</h2>
      {children}
      {headStart && <p class="user-text">{headStart}</p>}
      <ul class="plain-list terms">
        {phrases(terms).map((phrase) => (
          <li key={phrase}>{phrase}</li>
        ))}
      </ul>
    </div>
  );
}
