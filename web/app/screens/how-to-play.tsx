import '../../solo/learn/learn.css';
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { useLocation, useRoute } from 'preact-iso/router';
import { DEFAULT_RULES, OFFERS, RULE_SETS, type RuleSet, type TableName } from '../../../shared-sim/internal.ts';
import { oneOf } from '../../core/storage/revive.ts';
import { learnText as text } from '../../core/text/learn.ts';
import { locale } from '../../core/text/messages.ts';
import { rulesText } from '../../core/text/rules.ts';
import { Button } from '../../core/ui/button.tsx';
import { Segmented } from '../../core/ui/fields.tsx';
import { Screen, Section } from '../../core/ui/screen.tsx';
import { RulesCard } from '../../game/play/rules-card.tsx';
import { DrillBoard } from '../../solo/learn/drill-board.tsx';
import { DRILLS, type DrillName } from '../../solo/learn/drills.ts';
import { LessonCard } from '../../solo/learn/lesson-card.tsx';
import { LESSONS, type LessonName } from '../../solo/learn/lessons.ts';

const DRILL_NAMES = Object.keys(DRILLS) as DrillName[];

function OtherRules(): VNode {
  const [read, setRead] = useState<RuleSet | null>(null);
  return (
    <Section title={text.otherRules}>
      <p>{text.otherRulesIntro}</p>
      <div class="row fill">
        {RULE_SETS.filter((rules) => rules !== DEFAULT_RULES).map((rules) => (
          <Button key={rules} onClick={() => setRead(rules)}>
            {rulesText.sets[rules].name}
          </Button>
        ))}
      </div>
      {read && <RulesCard setup={{ rules: read, format: OFFERS[read].defaultFormat }} onClose={() => setRead(null)} />}
    </Section>
  );
}

function Rules(): VNode {
  return (
    <>
      <p class="learn-intro">{text.intro}</p>
      <ol class="plain-list stack">
        {(Object.keys(LESSONS) as LessonName[]).map((name, index) => (
          <LessonCard key={name} name={name} number={index + 1} />
        ))}
      </ol>
      <Button variant="primary" size="large" icon="target" href={PARTS.shots.href}>
        {text.toShots}
      </Button>
      <OtherRules />
    </>
  );
}

function Drills({ table }: { table: TableName }): VNode {
  const names = DRILL_NAMES.filter((each) => DRILLS[each].table.name === table);
  const { path, query, route } = useLocation();
  const name = oneOf(names, query.drill) ?? names[0];
  function setName(drill: DrillName): void {
    route(`${path}?${new URLSearchParams({ ...query, drill })}`, true);
  }
  const next = names[names.indexOf(name) + 1];
  return (
    <div class="stack">
      <Segmented
        label={text.drill}
        hideLabel
        options={names.map((value) => ({ value, label: text.drills[value].name }))}
        value={name}
        onChange={setName}
      />
      <DrillBoard key={name} name={name}>
        <Button variant="primary" {...(next ? { onClick: () => setName(next) } : { href: '/computer' })}>
          {next ? text.nextDrill : text.toGame}
        </Button>
      </DrillBoard>
    </div>
  );
}

function Shots(): VNode {
  const isTournament = useRoute().query.table === 'tournament';
  const table = isTournament ? 'tournament' : 'standard';
  return (
    <div class="stack">
      <Drills key={table} table={table} />
      <Button href={isTournament ? PARTS.shots.href : `${PARTS.shots.href}?table=tournament`}>
        {isTournament ? text.toStandardShots : text.toTournamentShots}
      </Button>
    </div>
  );
}

function Words(): VNode {
  const words = [...text.words].sort(([one], [other]) => one.localeCompare(other, locale()));
  return (
    <dl class="card glossary">
      {words.map(([word, meaning]) => (
        <div key={word}>
          <dt>{word}</dt>
          <dd>{meaning}</dd>
        </div>
      ))}
    </dl>
  );
}

const PARTS = {
  rules: { href: '/how-to-play', Content: Rules },
  shots: { href: '/how-to-play/shots', Content: Shots },
  words: { href: '/how-to-play/words', Content: Words },
};
const PART_NAMES = Object.keys(PARTS) as (keyof typeof PARTS)[];

export default function HowToPlay(): VNode {
  const current = oneOf(PART_NAMES, useRoute().params.part) ?? 'rules';
  const { Content } = PARTS[current];
  return (
    <Screen title={text.title}>
      <nav class="learn-parts" aria-label={text.partsLabel}>
        {PART_NAMES.map((part) => (
          <a key={part} href={PARTS[part].href} aria-current={part === current ? 'page' : undefined}>
            {text.parts[part]}
          </a>
        ))}
      </nav>
      <Content />
    </Screen>
  );
}
