import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { OFFERS, TABLE_NAMES, type Team } from '../../../shared-sim/internal.ts';
import { GUIDES } from '../../core/storage/preferences.ts';
import { rulesText } from '../../core/text/rules.ts';
import { setupText as text } from '../../core/text/setup.ts';
import { Button } from '../../core/ui/button.tsx';
import { ChoiceList, Disclosure, type Option, Segmented, Switch } from '../../core/ui/fields.tsx';
import { RulesCard } from '../play/rules-card.tsx';
import {
  completeChoice,
  type GameChoice,
  headStartsFor,
  type MatchRules,
  RACKS,
  rackOf,
  setupOf,
} from './game-choice.ts';
import { headStartOf } from './head-start.ts';

const MAIN_RULES: MatchRules[] = ['boards', 'icf', 'freestyle'];
const HOUSE_RULES: MatchRules[] = ['casual', 'club', 'classic'];

/** Each picker changes its own part of the choice, and keeps the rest valid. */
type PickerProps = { value: GameChoice; onChange(value: GameChoice): void };

function optionFor(rules: MatchRules): Option<MatchRules> {
  const { name, summary } = rulesText.sets[rules];
  return { value: rules, label: text.rulesNamed({ name }), detail: summary };
}

export function RulesPicker({ value, onChange }: PickerProps): VNode {
  const [startsOnHouseRules] = useState(HOUSE_RULES.includes(value.rules));
  // Other rules bring their own usual length.
  const change = (rules: MatchRules): void => onChange(completeChoice({ ...value, rules, format: undefined }));
  const pick = { value: value.rules, onChange: change };
  return (
    <div class="field">
      <ChoiceList label={text.rules} options={MAIN_RULES.map(optionFor)} {...pick} />
      <Disclosure summary={text.houseRules} open={startsOnHouseRules}>
        <ChoiceList label={text.houseRules} hideLabel options={HOUSE_RULES.map(optionFor)} {...pick} />
      </Disclosure>
    </div>
  );
}

export function ReadRules({ value }: Pick<PickerProps, 'value'>): VNode {
  const [isReading, setReading] = useState(false);
  return (
    <div>
      <Button size="small" icon="book" onClick={() => setReading(true)}>
        {text.readRules({ name: rulesText.sets[value.rules].name })}
      </Button>
      {isReading && <RulesCard setup={setupOf(value)} onClose={() => setReading(false)} />}
    </div>
  );
}

export function FormatPicker({ value, onChange }: PickerProps): VNode {
  return (
    <Segmented
      label={text.format}
      options={OFFERS[value.rules].formats.map((format) => ({ value: format, label: rulesText.formats[format].name }))}
      hint={rulesText.formats[value.format].summary}
      value={value.format}
      onChange={(format) => onChange({ ...value, format })}
    />
  );
}

export function SeatsPicker({ value, onChange, doublesHint }: PickerProps & { doublesHint?: string }): VNode {
  return (
    <Segmented<GameChoice['seats']>
      label={text.seats}
      options={[
        { value: 2, label: text.singles },
        { value: 4, label: text.doubles },
      ]}
      hint={value.seats === 4 && doublesHint}
      value={value.seats}
      onChange={(seats) => onChange({ ...value, seats })}
    />
  );
}

export function RackPickers({ value, onChange }: PickerProps): VNode {
  return (
    <>
      <Segmented
        label={text.table}
        options={TABLE_NAMES.map((table) => ({ value: table, label: text.tables[table] }))}
        hint={rulesText.tables[value.table].summary}
        value={value.table}
        onChange={(table) => onChange({ ...value, table })}
      />
      <Segmented
        label={text.coins}
        options={RACKS.map((coins) => ({ value: coins, label: coins }))}
        value={value.coins}
        onChange={(coins) => onChange(completeChoice({ ...value, coins }))}
      />
    </>
  );
}

/** Who is on each side, with the chooser's first. */
export type Sides = readonly [SideName, SideName];
type SideName = keyof typeof text.giveHeadStart;

/** Nothing under rules in which fewer coins would help nobody. */
export function HeadStartPicker({ value, onChange, sides }: PickerProps & { sides: Sides }): VNode | null {
  const { headStart } = value;
  const offered = headStartsFor(value);
  if (offered.length === 0) return null;
  const switchFor = (side: Team): VNode => (
    <Switch
      label={text.giveHeadStart[sides[side]]}
      checked={headStart?.side === side}
      onChange={(isOn) => onChange(completeChoice({ ...value, headStart: isOn && { ...headStart, side } }))}
    />
  );
  return (
    <div class="field">
      {switchFor(1)}
      {switchFor(0)}
      {headStart && (
        <Segmented
          label={text.headStartCoins}
          options={offered.map((coins) => ({ value: coins, label: coins }))}
          hint={headStartOf(rackOf(value), (side) => ({ who: sides[side] }))}
          value={headStart.coins}
          onChange={(coins) => onChange({ ...value, headStart: { ...headStart, coins } })}
        />
      )}
    </div>
  );
}

export function GuidePicker({ value, onChange }: PickerProps): VNode {
  return (
    <Segmented
      label={text.guide}
      options={GUIDES.map((guide) => ({ value: guide, label: text.guides[guide] }))}
      hint={text.guideHint}
      value={value.guide}
      onChange={(guide) => onChange({ ...value, guide })}
    />
  );
}
