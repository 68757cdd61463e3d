import '../../online/match/match.css';
import type { VNode } from 'preact';
import type { PairMatches } from '../../../api/social/pairs/schemas.ts';
import type { View } from '../../../client/internal.ts';
import { client } from '../../account/identity.ts';
import { Pages } from '../../core/network/pages.tsx';
import { matchHref, rivalNames } from '../../core/network/views.ts';
import { dateOf } from '../../core/text/date.ts';
import { matchText } from '../../core/text/match.ts';
import { onlineText } from '../../core/text/online.ts';
import { pairText as text } from '../../core/text/pair.ts';
import { Button } from '../../core/ui/button.tsx';
import { Section } from '../../core/ui/screen.tsx';
import { titleOf } from '../../game/setup/describe.ts';
import { Answer, Asked } from '../../online/match/quotes.tsx';
import { MatchRow } from '../home/match-row.tsx';

const FIRST_PAGE = 5;
const PAGE = 20;

export function askForPast(playerId: string, cursor?: string, only?: 'asked'): Promise<PairMatches> {
  const query = { cursor, only, limit: cursor ? PAGE : FIRST_PAGE };
  return client.request('GET', '/api/me/opponents/:playerId/matches', { params: { playerId }, query });
}

const againstInDoubles = (view: View): string | false =>
  view.players.length === 4 && onlineText.list.against({ names: rivalNames(view) });

export const titleOfGame = (view: View): string => againstInDoubles(view) || titleOf(view.state.setup);

function Exchange({ view }: { view: View }): VNode | null {
  const { question, endedAt, notes } = view;
  if (!question) return null;
  return (
    <li class="card stack">
      <a class="small" href={matchHref(view, 'result')}>
        {dateOf(endedAt as string)}
      </a>
      <Asked view={view} question={question} />
      {question.answer ? (
        <Answer view={view} answer={question.answer} />
      ) : notes.some(({ type }) => type === 'asked') ? (
        <Button size="small" icon="chat" href={matchHref(view, 'result')}>
          {matchText.question.answer}
        </Button>
      ) : (
        <p class="muted small">{matchText.question.awaiting}</p>
      )}
    </li>
  );
}

export function Questions({ playerId }: { playerId: string }): VNode {
  return (
    <Pages ask={(cursor) => askForPast(playerId, cursor, 'asked')}>
      {(matches, more) =>
        matches.length === 0 ? null : (
          <Section title={text.questions} plain>
            <ul class="plain-list stack">
              {matches.map((view) => (
                <Exchange key={view.id} view={view} />
              ))}
            </ul>
            {more}
          </Section>
        )
      }
    </Pages>
  );
}

export function PastMatches({ playerId }: { playerId: string }): VNode {
  return (
    <Pages ask={(cursor) => askForPast(playerId, cursor)}>
      {(matches, more) =>
        matches.length === 0 ? null : (
          <Section title={text.past} plain>
            <ul class="plain-list match-rows">
              {matches.map((view) => (
                <MatchRow
                  key={view.id}
                  view={view}
                  title={dateOf(view.endedAt as string)}
                  about={againstInDoubles(view)}
                />
              ))}
            </ul>
            {more}
          </Section>
        )
      }
    </Pages>
  );
}
