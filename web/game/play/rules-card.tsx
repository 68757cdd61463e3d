import type { VNode } from 'preact';
import { COINS_A_COLOUR, type FullSetup, type RuleSet } from '../../../shared-sim/internal.ts';
import { playText } from '../../core/text/play.ts';
import { rulesText } from '../../core/text/rules.ts';
import { Dialog } from '../../core/ui/dialog.tsx';

type Game = Pick<FullSetup, 'rules' | 'format' | 'table' | 'coins'>;
type Section = { heading: string; text: string };

type Heading = keyof typeof rulesText.headings;

/** Under each heading, in order, the sentences that a rule set's card says. */
const CARDS: Record<RuleSet, Partial<Record<Heading, (keyof typeof rulesText.says)[]>>> = {
  boards: {
    goal: ['goal'],
    queen: ['queenAnyTime'],
    lastCoin: ['lastCoin'],
    fouls: ['boardsFouls', 'foulCost'],
    winning: ['boardsWinning'],
  },
  casual: {
    goal: ['goal'],
    queen: ['queenAnyTime'],
    lastCoin: ['lastCoin'],
    fouls: ['casualFouls'],
    scoring: ['points'],
  },
  club: {
    goal: ['goal'],
    queen: ['queenAfterCoin'],
    lastCoin: ['lastCoin'],
    fouls: ['clubFouls', 'foulCost'],
    dues: ['dues'],
    scoring: ['points'],
  },
  classic: {
    goal: ['goal'],
    queen: ['queenAfterCoin'],
    fouls: ['classicFouls', 'foulCost'],
    dues: ['dues'],
    scoring: ['points', 'lateQueen'],
  },
  freestyle: {
    goal: ['freestyleGoal'],
    queen: ['freestyleQueen'],
    lastCoin: ['freestyleLastCoin'],
    fouls: ['freestyleFouls'],
    winning: ['freestyleWinning'],
  },
  icf: {
    goal: ['icfColour', 'goal'],
    striker: ['icfStriker'],
    queen: ['icfQueen'],
    dues: ['icfDues'],
    lastCoin: ['icfLastCoin'],
    scoring: ['points', 'lateQueen', 'icfMost'],
  },
  practice: { goal: ['practiceGoal'], scoring: ['practiceScoring'] },
};

/** Nothing for the usual table and rack. */
function equipmentOf({ rules, table = 'standard', coins = [COINS_A_COLOUR, COINS_A_COLOUR] }: Game): Section[] {
  const { name, summary } = rulesText.tables[table];
  const sections = table === 'standard' ? [] : [{ heading: name, text: summary }];
  const [fewer, more] = [Math.min(...coins), Math.max(...coins)];
  if (fewer === COINS_A_COLOUR) return sections;
  if (fewer === more) return [...sections, { heading: rulesText.coins, text: rulesText.shortRack({ coins: more }) }];
  if (rules === 'practice') return sections;
  return [
    ...sections,
    { heading: rulesText.coins, text: rulesText.headStart({ who: 'other', name: '', coins: fewer, others: more }) },
  ];
}

/** The rules in play, and how the match is won. */
export function RulesCard({ setup, onClose }: { setup: Game; onClose(): void }): VNode {
  const { name } = rulesText.sets[setup.rules];
  const card = Object.entries(CARDS[setup.rules]).map(([heading, sentences]) => ({
    heading: rulesText.headings[heading as Heading],
    text: sentences.map((sentence) => rulesText.says[sentence]).join(' '),
  }));
  const format = rulesText.formats[setup.format];
  const sections = setup.rules === 'practice' ? card : [...card, { heading: format.name, text: format.summary }];
  return (
    <Dialog title={playText.rulesOf({ name })} onClose={onClose}>
      {[...sections, ...equipmentOf(setup)].map(({ heading, text }) => (
        <section key={heading}>
          <h3>{heading}</h3>
          <p>{text}</p>
        </section>
      ))}
    </Dialog>
  );
}
