import type { VNode } from 'preact';
import { useEffect } from 'preact/hooks';
import { linkTo } from '../account/identity.ts';
import { competitionText as text } from '../core/text/competitions.ts';
import { isolate } from '../core/text/isolate.ts';
import { momentOf } from '../core/text/values.ts';
import { IconButton } from '../core/ui/button.tsx';
import { QrCode } from '../core/ui/qr-code.tsx';
import { Section, useScreenTitle } from '../core/ui/screen.tsx';
import { Bracket } from './bracket.tsx';
import { Ending } from './ending.tsx';
import { EntrantList } from './entrants.tsx';
import { Holding } from './holding.tsx';
import { FixtureGrid } from './rounds.tsx';
import { currentRound, roundName, type ShownProps, tableRounds } from './shown.ts';
import { GroupTables, LeagueTable } from './table.tsx';

const PAGE_EVERY_MS = 12_000;
/** The last sixteen fill a screen, so a smaller bracket keeps its earlier rounds in view. */
const ROUNDS_THAT_FIT = 4;

/** Nobody is there to scroll, so what does not fit is shown a screen at a time. */
function turnPage(): void {
  const isAtEnd = scrollY + innerHeight >= document.documentElement.scrollHeight - 24;
  scrollTo({ top: isAtEnd ? 0 : scrollY + innerHeight * 0.7 });
}

function CurrentTable({ view }: ShownProps): VNode {
  if (view.fixtures.length === 0) return <EntrantList view={view} />;
  if (view.kind === 'league') return <LeagueTable view={view} />;
  if (currentRound(view) <= tableRounds(view)) return <GroupTables view={view} />;
  const from = Math.max(tableRounds(view) + 1, Math.min(currentRound(view), view.rounds.length - ROUNDS_THAT_FIT + 1));
  return <Bracket view={view} from={from} columns={ROUNDS_THAT_FIT + 1} />;
}

/** For a screen on a club's wall: large, and needing no hands. */
export function Wall({ view, path, isBehind }: ShownProps & { path: string; isBehind: boolean }): VNode {
  const heading = useScreenTitle(isolate(view.name));
  const round = currentRound(view);
  const inPlay = view.fixtures.filter(({ status }) => status === 'playing');
  useEffect(() => {
    const timer = setInterval(turnPage, PAGE_EVERY_MS);
    return () => clearInterval(timer);
  }, []);
  return (
    <div class="competition wall">
      <header>
        <h1 ref={heading} tabIndex={-1} class="user-text">
          {isolate(view.name)}
        </h1>
        {isBehind && <p role="status">{text.outOfDate}</p>}
        {!isBehind && view.status === 'playing' && (
          <p>
            {roundName(view, round)} · {text.finishBy({ time: momentOf(view.rounds[round - 1].finishBy) })}
          </p>
        )}
        <IconButton icon="close" label={text.tools.leaveWall} href={path} />
      </header>
      <main>
        <div class="stack loose">
          <CurrentTable view={view} />
          {round <= tableRounds(view) && inPlay.length > 0 && (
            <Section title={text.fixture.playing} plain>
              <FixtureGrid view={view} fixtures={inPlay} />
            </Section>
          )}
        </div>
        <div class="stack loose wall-side">
          <Ending view={view} />
          <Holding view={view} />
          <figure>
            <QrCode text={linkTo(path)} label={text.tools.link} />
            <figcaption>{text.tools.scan}</figcaption>
          </figure>
        </div>
      </main>
    </div>
  );
}
