import './hint.css';
import { useSignalEffect } from '@preact/signals';
import type { VNode } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import { sizesOf, toView } from '../../../common/board/geometry.ts';
import { type Side, strikerStart } from '../../../shared-sim/internal.ts';
import { preferences } from '../../core/storage/preferences.ts';
import { playText } from '../../core/text/play.ts';
import { IconButton } from '../../core/ui/button.tsx';
import type { PlayModel, PlayPart } from './model.ts';

const text = playText.hint;
const GESTURES = ['slide', 'pull', 'release'];
/** A fine turn of this many thousandths of a degree counts as having tried it. */
const FINE_TRY = 500;

function useHasAimedFinely({ aim, fine }: PlayModel): boolean {
  const [tried, setTried] = useState(false);
  const from = useRef(0);
  useSignalEffect(() => {
    if (fine.value !== 'angle') from.current = aim.value.angle;
    else if (Math.abs(aim.value.angle - from.current) >= FINE_TRY) setTried(true);
  });
  return tried;
}

/** Three steps on the board itself, each moving on when the player does what it says. The first shot ends it. */
export function Hint({ model, side }: PlayPart & { side: Side }): VNode {
  const { placement, power } = model.aim.value;
  const [begun, setBegun] = useState(false);
  // An effect, so that it starts from where the board has put the striker.
  useEffect(() => {
    const opening = model.aim.peek();
    return model.aim.subscribe((aim) => aim !== opening && setBegun(true));
  }, []);
  const step = power > 0 ? 2 : Number(begun);
  const tried = useHasAimedFinely(model);
  const lastStep = preferences.lineUp.value ? text.linedUp : tried && text.tried;

  const { x, y } = toView(strikerStart(side, placement), model.view.value);
  const percent = (units: number): string => `${50 + (50 * units) / sizesOf(model.table).extent}%`;
  return (
    <>
      <section class="hint" aria-label={text.label}>
        <p>
          <small>{text.step({ step: step + 1, steps: text.steps.length })}</small>{' '}
          {(step === 2 && lastStep) || text.steps[step]}
        </p>
        <IconButton
          icon="close"
          label={text.dismiss}
          onClick={() => {
            preferences.hintSeen.value = true;
          }}
        />
      </section>
      <span class={`hint-finger ${GESTURES[step]}`} style={{ left: percent(x), top: percent(y) }} />
    </>
  );
}
