// What entrants and followers see alike.
import './competitions.css';
import type { ComponentChildren, VNode } from 'preact';
import { useState } from 'preact/hooks';
import { AlreadyPlay } from '../account/name-form.tsx';
import { Failure } from '../core/network/failure.tsx';
import type { Asked } from '../core/network/use-answer.ts';
import { competitionText as text } from '../core/text/competitions.ts';
import { isolate } from '../core/text/isolate.ts';
import { language } from '../core/text/messages.ts';
import { Button } from '../core/ui/button.tsx';
import { download } from '../core/ui/download.ts';
import { Disclosure } from '../core/ui/fields.tsx';
import { Screen, Section } from '../core/ui/screen.tsx';
import { EmptyState, Loading, Notice } from '../core/ui/states.tsx';
import { FixtureDialog, type Watch } from './fixture-dialog.tsx';
import { Holding } from './holding.tsx';
import { Rounds } from './rounds.tsx';
import { currentRound, type Fixture, type Shown, type ShownProps, tableRounds } from './shown.ts';
import { GroupTables, LeagueTable } from './table.tsx';
import { CompetitionTerms, Rules } from './terms.tsx';

type FrameProps = Omit<Asked<Shown>, 'change'> & { children: ComponentChildren };

function Missing({ error, askAgain }: Omit<FrameProps, 'children'>): VNode {
  if (!error) return <Loading />;
  if (error.status !== 404 && error.status !== 401) return <Failure error={error} onRetry={askAgain} />;
  return (
    <EmptyState icon="trophy" {...text.gone}>
      {error.status === 401 && <AlreadyPlay />}
    </EmptyState>
  );
}

export function Frame({ answer: view, error, askAgain, children }: FrameProps): VNode {
  return (
    <div class="competition">
      <Screen title={view ? isolate(view.name) : text.title}>
        {view && error && (
          <Notice tone="warn" icon="offline">
            {text.outOfDate}
          </Notice>
        )}
        {view ? children : <Missing error={error} askAgain={askAgain} />}
      </Screen>
    </div>
  );
}

type ResultsProps = ShownProps & {
  watch?: Watch;
  roundTools?(round: number): ComponentChildren;
  fixtureTools?(fixture: Fixture): ComponentChildren;
};

export function Results({ view, me, watch, roundTools, fixtureTools }: ResultsProps): VNode | null {
  const [picked, setPicked] = useState<number>();
  if (view.fixtures.length === 0) return null;
  const fixture = view.fixtures.find(({ number }) => number === picked);
  const isInGroups = view.kind === 'groups' && currentRound(view) <= tableRounds(view);
  const shared = { view, me, onPick: ({ number }: Fixture) => setPicked(number) };
  return (
    <>
      {view.kind === 'league' && (
        <Section title={text.table.title} plain>
          <LeagueTable view={view} me={me} />
          <p class="muted small">{text.rules.league}</p>
        </Section>
      )}
      {isInGroups && <GroupTables view={view} me={me} />}
      <Holding {...shared} />
      <Rounds {...shared} tools={roundTools} />
      {view.kind === 'groups' && !isInGroups && (
        <Disclosure summary={text.kinds.groups}>
          <GroupTables view={view} me={me} />
        </Disclosure>
      )}
      {fixture && (
        <FixtureDialog view={view} me={me} fixture={fixture} watch={watch} onClose={() => setPicked(undefined)}>
          {fixtureTools?.(fixture)}
        </FixtureDialog>
      )}
    </>
  );
}

export function About({ view, children }: ShownProps & { children?: ComponentChildren }): VNode {
  return (
    <div class="stack">
      <Rules kind={view.kind} />
      <Disclosure summary={text.game}>
        <CompetitionTerms {...view} organiser={view.organiser?.name ?? null} entrantCount={view.entrants.length} />
      </Disclosure>
      {children}
    </div>
  );
}

export function Downloads({ view, address }: ShownProps & { address: string }): VNode | null {
  if (view.fixtures.length === 0) return null;
  return (
    <>
      {(['fixtures', 'standings'] as const).map((of) => (
        <Button
          key={of}
          icon="download"
          onClick={() => download(`${address}/results?of=${of}&language=${language()}`, `carrom-${of}.csv`)}
        >
          {text.tools[`${of}Csv`]}
        </Button>
      ))}
    </>
  );
}
