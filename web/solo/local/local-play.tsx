import type { VNode } from 'preact';
import { useEffect, useMemo, useState } from 'preact/hooks';
import { useLocation } from 'preact-iso/router';
import { storageProblem } from '../../core/storage/store.ts';
import { levelNames } from '../../core/text/levels.ts';
import { localText as text } from '../../core/text/local.ts';
import { Confirm } from '../../core/ui/dialog.tsx';
import { Notice } from '../../core/ui/states.tsx';
import type { MenuItem } from '../../game/play/menu.tsx';
import { PlayScreen } from '../../game/play/play-screen.tsx';
import { choose } from '../../game/session/computer-move.ts';
import { LocalSession } from '../../game/session/local-session.ts';
import { CardStrip } from '../../game/setup/card-picker.tsx';
import type { CardName } from '../../game/setup/cards.ts';
import { titleOf } from '../../game/setup/describe.ts';
import { cardOf, withCard } from '../../game/setup/game-choice.ts';
import { gameHref } from './addresses.ts';
import { lastChoices } from './choices.ts';
import { countGame, withSteps } from './games.ts';
import { saveGame } from './kept-games.ts';
import type { OpenGame } from './open-game.ts';
import { isGame, loadGame, type Mode, type SavedGame } from './saved-game.ts';

const wait = (milliseconds: number): Promise<void> => new Promise((resolve) => setTimeout(resolve, milliseconds));

function sessionFor(mode: Mode, { game, names, start, steps }: OpenGame): LocalSession {
  const level = game.computer?.level;
  return new LocalSession({
    start,
    steps,
    seats: names.map((name, seat) => ({ name, badge: level && seat > 0 ? levelNames[level] : undefined })),
    computer: level && { level, version: game.computerVersion, seats: [...names.keys()].slice(1), choose, wait },
    undoable: mode === 'pass',
    longestGuide: game.guide,
    onChange(played, latest): void {
      const changed = withSteps(game, played, latest);
      saveGame(mode, changed);
      countGame(changed, played, latest);
    },
  });
}

type CardOfferProps = { session: LocalSession; onRestart(): void };

/** The computer is one tap from Home, so the choice of game lies on its board until the break. */
function CardOffer({ session, onRestart }: CardOfferProps): VNode | null {
  const { seq, setup } = session.timeline.latest.value;
  if (seq > 0 || setup.position) return null;
  const card = cardOf(setup, session.longestGuide.value);
  function pick(name: CardName): void {
    if (name === card) return;
    const choices = lastChoices.computer.peek();
    lastChoices.computer.value = { ...choices, game: withCard(choices.game, name) };
    onRestart();
  }
  return <CardStrip card={card} seats={setup.seats} onPick={pick} />;
}

type LocalPlayProps = { mode: Mode; open: OpenGame; onRestart(like?: SavedGame): void };

export function LocalPlay({ mode, open, onRestart }: LocalPlayProps): VNode {
  const { route } = useLocation();
  const [isConfirming, setConfirming] = useState(false);
  const session = useMemo(() => sessionFor(mode, open), [mode, open]);
  useEffect(() => session.run(), [session]);

  const isPractice = mode === 'practice';
  const giveUp = isPractice
    ? { label: text.startAgain, ...text.confirmRestart, run: () => onRestart(open.game) }
    : {
        label: text.resign,
        ...text.confirmResign,
        run: (): void => session.act({ type: 'forfeit', seat: 0, reason: 'resigned' }),
      };
  const menu: MenuItem[] = [
    { label: text.replay, href: gameHref(mode, open.game, 'replay') },
    { label: text.newGame, href: `/${mode}/new` },
  ];
  if (mode !== 'pass') menu.push({ label: giveUp.label, danger: true, onSelect: () => setConfirming(true) });

  function showResult(): void {
    const game = loadGame(mode, open.game.id);
    if (isGame(game)) saveGame(mode, { ...game, closed: true });
    route(gameHref(mode, open.game, 'result'), true);
  }

  const problem = storageProblem.value;
  return (
    <>
      <PlayScreen
        session={session}
        title={titleOf(open.start.setup)}
        menu={menu}
        overlay={mode === 'computer' && <CardOffer session={session} onRestart={onRestart} />}
        banner={problem && <Notice tone="warn">{text.storage[problem]}</Notice>}
        onFinished={showResult}
      />
      {isConfirming && (
        <Confirm
          title={giveUp.title}
          action={giveUp.label}
          danger
          onClose={() => setConfirming(false)}
          onConfirm={() => {
            setConfirming(false);
            giveUp.run();
          }}
        >
          <p>{giveUp.detail}</p>
        </Confirm>
      )}
    </>
  );
}
