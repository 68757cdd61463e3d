import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { kindOf, toView } from '../../../common/board/geometry.ts';
import { guideFor } from '../../board/scene/guide.ts';
import { playText } from '../../core/text/play.ts';
import { sided } from '../../core/text/values.ts';
import { degreesOf } from './bearings.ts';
import type { PlayModel, PlayPart } from './model.ts';

const text = playText.readout;
/** Spoken once the keys have paused, not at every press. */
const PAUSE_MS = 400;

function describe(model: PlayModel): string {
  const input = model.input.peek();
  if (!input) return '';
  if (input.type === 'place') {
    const { x, y } = toView(model.spot.peek(), model.view.peek());
    return text.spot({
      ...sided(Math.round(x)),
      depth: Math.abs(Math.round(y)),
      half: Math.round(-y) < 0 ? 'near' : 'far',
    });
  }
  const shot = model.aim.peek();
  const placed = text.placed(sided(Math.round(shot.placement / 100)));
  if (shot.power === 0 || !model.ready()) return placed;
  const { side, guide } = input;
  const lines = guideFor({ table: model.table, pieces: model.presenter.match.peek().pieces, side, shot }, guide);
  const aimed = text.aimed({ ...sided(degreesOf(shot.angle)), percent: Math.round(shot.power / 100) });
  const kind = lines?.coin && kindOf(lines.coin.id);
  const meets = kind && kind !== 'striker' && text.meets[kind];
  return [placed, aimed, meets, lines?.pots && text.pots].filter(Boolean).join(' ');
}

/** Tells a screen reader what the aim and its guide show, and no more than that. */
export function AimReadout({ model }: PlayPart): VNode {
  const { placement, angle, power } = model.aim.value;
  const { x, y } = model.spot.value;
  const [words, setWords] = useState('');
  useEffect(() => {
    const timer = setTimeout(() => setWords(describe(model)), PAUSE_MS);
    return () => clearTimeout(timer);
  }, [placement, angle, power, x, y, model.input.value]);
  return (
    <p
      class="visually-hidden aim-readout"
      aria-live="polite"
      data-aim={`${placement} ${angle} ${power}`}
      data-spot={`${x} ${y}`}
    >
      {words}
    </p>
  );
}
