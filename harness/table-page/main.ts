// The real table, over a session that a test drives by hand through `window.hand`.
import '../../web/core/ui/tokens.css';
import '../../web/core/ui/base.css';
import { signal } from '@preact/signals';
import { h, render } from 'preact';
import { type Action, applyAction, createMatch, type Setup } from '../../shared-sim/index.ts';
import type { Guide } from '../../web/core/storage/preferences.ts';
import { preferences } from '../../web/core/storage/preferences.ts';
import { followAppearance } from '../../web/core/ui/appearance.ts';
import { PlayScreen } from '../../web/game/play/play-screen.tsx';
import type { Aim, Clock, SeatInfo } from '../../web/game/session/session.ts';
import { Timeline } from '../../web/game/session/timeline.ts';

export type Seating = {
  setup: Setup;
  controlled?: number[];
  seats?: SeatInfo[];
  longestGuide?: Guide;
  preferences?: Partial<typeof USUAL>;
};

const USUAL = { hintSeen: true, precision: false, lineUp: false, turnBoard: true, sound: false, vibration: false };
const NAMES = ['Asha', 'Ravi', 'Meera', 'Tom'];

function seat({ setup, controlled = [0], seats, longestGuide = 'full', preferences: chosen }: Seating) {
  for (const [name, on] of Object.entries({ ...USUAL, ...chosen })) preferences[name as keyof typeof USUAL].value = on;
  const created = createMatch(setup);
  if (!created.ok) throw new Error(created.message);
  const timeline = new Timeline(created.match);
  const hand = {
    /** What the table has played. */
    acted: [] as Action[],
    shared: [] as Aim[],
    finished: false,
    /** Plays an action as if it came from elsewhere. */
    play(action: Action, missed = false) {
      const before = timeline.latest.value;
      const result = applyAction(before, action);
      if (!result.ok) throw new Error(result.message);
      timeline.push({ before, action, after: result.match, outcome: result.outcome, missed });
    },
    session: {
      timeline,
      seats: signal(seats ?? NAMES.slice(0, created.match.setup.seats).map((name) => ({ name }))),
      controlled: signal(controlled),
      viewpoint: signal(controlled[0] ?? 0),
      longestGuide: signal(longestGuide),
      aim: signal<Aim | null>(null),
      clock: signal<Clock | null>(null),
      unconfirmed: signal(0),
      act(action: Action) {
        hand.acted.push(action);
        hand.play(action);
      },
      shareAim: (aim: Aim) => void hand.shared.push(aim),
    },
  };
  const onFinished = () => {
    hand.finished = true;
  };
  render(h(PlayScreen, { session: hand.session, onFinished }), document.getElementById('app') as HTMLElement);
  return hand;
}

declare global {
  var hand: ReturnType<typeof seat>;
  var sitDown: (seating: Seating) => void;
}

followAppearance();
globalThis.sitDown = (seating) => {
  globalThis.hand = seat(seating);
};
