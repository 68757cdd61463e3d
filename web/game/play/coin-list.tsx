import type { VNode } from 'preact';
import { kindOf } from '../../../common/board/geometry.ts';
import { OPENING_POWER } from '../../board/input/shooting.ts';
import { playText } from '../../core/text/play.ts';
import { sided } from '../../core/text/values.ts';
import { Button } from '../../core/ui/button.tsx';
import { Dialog } from '../../core/ui/dialog.tsx';
import { bearingsOf, degreesOf } from './bearings.ts';
import { Coin } from './coin.tsx';
import { focusBoard, type PlayPart } from './model.ts';

const text = playText.coins;

/** The board in words: each coin with its bearing from the striker, and a button that aims at it. */
export function CoinList({ model, onClose }: PlayPart & { onClose(): void }): VNode {
  const input = model.input.value;
  const shooting = input?.type === 'shot';
  const placement = shooting ? model.aim.value.placement : 0;
  const side = shooting ? input.side : model.view.value;
  const bearings = bearingsOf(model.table, model.presenter.match.value.pieces, side, placement);
  const aimAt = (angle: number): void => {
    model.aim.value = { placement, angle, power: model.aim.peek().power || OPENING_POWER };
    onClose();
    // Once the dialog has gone, so that the next key shoots.
    queueMicrotask(focusBoard);
  };
  return (
    <Dialog title={text.title} onClose={onClose}>
      <p class="muted">{text.from(sided(Math.round(placement / 100)))}</p>
      <ul class="plain-list coin-list">
        {bearings.map(({ id, angle, range, pocket }) => {
          const coin = text.where({ kind: kindOf(id), ...sided(degreesOf(angle)), range });
          const corner = `${pocket.far ? 'far' : 'near'}${pocket.left ? 'Left' : 'Right'}`;
          return (
            <li key={id}>
              <Coin kind={kindOf(id)} />
              <p>
                {coin} <small class="muted">{text.pocket({ corner, range: pocket.range })}</small>
              </p>
              {shooting && (
                <Button size="small" onClick={() => aimAt(angle)}>
                  <span aria-hidden="true">{text.aim}</span>
                  <span class="visually-hidden">{text.aimAt({ coin })}</span>
                </Button>
              )}
            </li>
          );
        })}
      </ul>
    </Dialog>
  );
}
