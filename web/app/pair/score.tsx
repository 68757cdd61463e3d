import type { VNode } from 'preact';
import type { Pair } from '../../../api/social/pairs/schemas.ts';
import { endingText } from '../../core/text/ending.ts';
import { locale } from '../../core/text/messages.ts';
import { pairText as text } from '../../core/text/pair.ts';
import { Icon } from '../../core/ui/icon.tsx';
import { Name } from '../../core/ui/name.tsx';

/** The running score. Each of the latest results is a coin in its winner's colour. */
export function Score({ pair: { player, wins, losses, form, daysInARow } }: { pair: Pair }): VNode {
  const side = (name: string, score: number, coin: string): VNode => (
    <div>
      <dt>
        <span class={`form-coin ${coin}`} /> <Name>{name}</Name>
      </dt>
      <dd>{score.toLocaleString(locale())}</dd>
    </div>
  );
  return (
    <div class="pair-score">
      <dl>
        {side(text.you, wins, 'won')}
        {side(player.name, losses, 'lost')}
      </dl>
      {form.length > 0 && (
        <figure>
          <ol class="plain-list">
            {form.map((result, index) => (
              <li key={index} class={`form-coin ${result}`}>
                <span class="visually-hidden">{endingText[result]}</span>
              </li>
            ))}
          </ol>
          <figcaption>
            {text.form({ won: form.filter((result) => result === 'won').length, matches: form.length })}
          </figcaption>
        </figure>
      )}
      {daysInARow > 1 && (
        <p>
          <Icon name="bolt" /> {text.bothPlayed({ days: daysInARow })}
        </p>
      )}
    </div>
  );
}
