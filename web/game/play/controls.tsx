import './controls.css';
import { batch, useComputed } from '@preact/signals';
import type { VNode } from 'preact';
import { useLayoutEffect, useMemo } from 'preact/hooks';
import { clamp, fromView, toView, wrapAngle } from '../../../common/board/geometry.ts';
import { hasRoomInRing, MAX_ANGLE, MAX_PLACEMENT, MAX_POWER, type Shot, UNIT } from '../../../shared-sim/internal.ts';
import { facesViewer, KEY_STEPS, OPENING_POWER } from '../../board/input/shooting.ts';
import type { Track } from '../../board/input/slide.ts';
import { preferences } from '../../core/storage/preferences.ts';
import { playText } from '../../core/text/play.ts';
import { sided } from '../../core/text/values.ts';
import { Button, IconButton } from '../../core/ui/button.tsx';
import { degreesOf } from './bearings.ts';
import { DragStrip } from './drag-strip.tsx';
import type { PlayPart, ShotPart } from './model.ts';
import { NumberControl } from './number-control.tsx';

const text = playText.controls;

const SHOT_FIELDS = [
  { field: 'placement', min: -MAX_PLACEMENT, max: MAX_PLACEMENT, scale: 100 },
  { field: 'angle', min: -MAX_ANGLE, max: MAX_ANGLE, scale: 1000 },
  { field: 'power', min: 0, max: MAX_POWER, scale: 100 },
] as const;

/** In CSS pixels, as in the style sheet. */
const SLIDER_THUMB = 38;
/** What a pixel of the dial turns the aim by, under a quick finger. */
const DIAL_TURN = 300;
const POWER_NUDGE = KEY_STEPS.power[0];

function change({ model }: ShotPart, field: keyof Shot, value: number, finely = false): void {
  batch(() => {
    model.aim.value = { ...model.aim.peek(), [field]: value };
    model.fine.value = finely && field !== 'power' ? field : null;
  });
}

function StrikerSlider({ model }: ShotPart): VNode {
  const input = model.input.value;
  const placement = useComputed(() => model.aim.value.placement).value;
  const mirrored = input?.type === 'shot' && facesViewer(input.side, model.view.value);
  const grip = (x: number, width: number): Track | null => {
    const perPixel = ((mirrored ? -2 : 2) * MAX_PLACEMENT) / (width - SLIDER_THUMB);
    const onThumb = Math.abs(x - placement / perPixel) < SLIDER_THUMB * 0.75;
    return (
      input && { value: onThumb ? placement : x * perPixel, perPixel: { x: perPixel, y: 0 }, reach: MAX_PLACEMENT }
    );
  };
  return (
    <DragStrip class="striker-track" grip={grip} onChange={(to, fine) => change({ model }, 'placement', to, fine)}>
      <input
        class="striker-slider"
        type="range"
        min={-MAX_PLACEMENT}
        max={MAX_PLACEMENT}
        value={input ? placement : 0}
        disabled={!input}
        dir={mirrored ? 'rtl' : 'ltr'}
        aria-label={text.slider}
        aria-valuetext={text.sliderValue(sided(Math.round(placement / 100)))}
        data-board-keys
        onInput={(event) => change({ model }, 'placement', event.currentTarget.valueAsNumber)}
      />
    </DragStrip>
  );
}

/** Stays focusable while it cannot be used, so that a keyboard keeps its place from one turn to the next. */
function Submit({ model, label, idle }: ShotPart & { label: string; idle?: boolean }): VNode {
  return (
    <button
      class="button primary"
      type="submit"
      aria-disabled={idle || !model.ready()}
      onClick={(event) => idle && event.preventDefault()}
    >
      {label}
    </button>
  );
}

/** For a shot that is left lined up: a dial and nudges for its aim, nudges for its power, and Shoot. */
function LineUpControls({ model }: ShotPart): VNode {
  const disabled = !model.input.value;
  const { angle, power } = model.aim.value;
  const { fields } = text;
  const setPower = (to: number): void => change({ model }, 'power', clamp(to, KEY_STEPS.power[1], MAX_POWER));
  const turn = (to: number, finely = false): void => {
    if (!model.input.peek()) return;
    if (model.aim.peek().power === 0) setPower(OPENING_POWER);
    change({ model }, 'angle', wrapAngle(to), finely);
  };
  const nudge = (by: number) => (): void => turn(model.aim.peek().angle + by * KEY_STEPS.angle[1]);
  const press = (by: number) => (): void => setPower(power > 0 ? power + by * POWER_NUDGE : OPENING_POWER);
  const grip = (): Track | null => (disabled ? null : { value: angle, perPixel: { x: DIAL_TURN, y: 0 } });
  return (
    <>
      <StrikerSlider model={model} />
      <div class="power-nudges">
        <IconButton icon="minus" label={fields.power.less} disabled={disabled} onClick={press(-1)} />
        <span>{text.percent({ percent: Math.round(power / 100) })}</span>
        <IconButton icon="plus" label={fields.power.more} disabled={disabled} onClick={press(1)} />
      </div>
      <div class="aim-nudges">
        <IconButton icon="back" label={fields.angle.less} disabled={disabled} onClick={nudge(-1)} />
        <DragStrip class="aim-dial" grip={grip} onChange={turn}>
          <input
            type="range"
            min={-MAX_ANGLE}
            max={MAX_ANGLE}
            step={KEY_STEPS.angle[1]}
            value={angle}
            disabled={disabled}
            aria-label={text.dial}
            aria-valuetext={text.dialValue(sided(degreesOf(angle)))}
            style={{ backgroundPositionX: `${angle / DIAL_TURN}px` }}
            onInput={(event) => turn(event.currentTarget.valueAsNumber)}
          />
          <span aria-hidden="true">{text.degrees({ degrees: degreesOf(angle) })}</span>
        </DragStrip>
        <IconButton icon="forward" label={fields.angle.more} disabled={disabled} onClick={nudge(1)} />
      </div>
      <Submit model={model} label={text.shoot} idle={power === 0} />
    </>
  );
}

function ShotFields({ model }: ShotPart): VNode {
  const input = model.input.value;
  useLayoutEffect(() => {
    if (input && model.aim.peek().power === 0) change({ model }, 'power', OPENING_POWER);
  }, [input]);
  return (
    <>
      {SHOT_FIELDS.map((range) => (
        <NumberControl
          key={range.field}
          {...range}
          nudge={KEY_STEPS[range.field][1]}
          value={model.aim.value[range.field]}
          onChange={(value) => change({ model }, range.field, value)}
        />
      ))}
      <Submit model={model} label={text.shoot} />
    </>
  );
}

function SpotFields({ model }: PlayPart): VNode {
  const view = model.view.value;
  const { x, y } = toView(model.spot.value, view);
  const reach = model.table.outerCircleRadius;
  const range = { min: -reach, max: reach, scale: UNIT, nudge: UNIT };
  const move = (across: number, down: number): void => {
    model.spot.value = fromView({ x: across, y: down }, view);
  };
  return (
    <>
      <NumberControl field="across" {...range} value={x * UNIT} onChange={(steps) => move(steps / UNIT, y)} />
      <NumberControl field="up" {...range} value={-y * UNIT} onChange={(steps) => move(x, -steps / UNIT)} />
    </>
  );
}

export function PlaceControls({ model }: PlayPart): VNode {
  const match = model.presenter.match.value;
  const room = useMemo(() => hasRoomInRing(match), [match]);
  const pass = (): void => model.session.act({ type: 'pass', seat: match.turn });
  return (
    <>
      {preferences.precision.value && <SpotFields model={model} />}
      <Submit model={model} label={text.place} />
      {!room && <Button onClick={pass}>{text.noRoom}</Button>}
    </>
  );
}

/** What goes under the board: the striker's slider, the dial, the precision controls, or those for `placing` a coin. */
export function Controls({ model, placing }: ShotPart & { placing?: VNode }): VNode {
  const input = model.input.value;
  const precise = preferences.precision.value;
  const linesUp = !precise && (model.linesUp.value || preferences.lineUp.value) && input?.type !== 'place';
  const ShotControls = precise ? ShotFields : linesUp ? LineUpControls : StrikerSlider;
  const submit = (event: Event): void => {
    event.preventDefault();
    model.commit();
  };
  return (
    <form
      class={`table-controls ${precise ? 'precise' : ''} ${linesUp ? 'line-up' : ''}`}
      aria-label={precise ? text.precision : undefined}
      // Left is the board's left in every language.
      dir="ltr"
      data-no-pull
      onSubmit={submit}
    >
      {input?.type === 'place' ? placing : <ShotControls model={model} />}
    </form>
  );
}

/** For a player with a keyboard and room to spare. */
export function KeyHelp(): VNode {
  return (
    <dl class="key-help" data-no-pull>
      {text.keys.map(([keys, does]) => (
        <div key={keys}>
          <dt dir="ltr">
            {keys.split(' ').map((key) => (
              <kbd key={key}>{key}</kbd>
            ))}
          </dt>
          <dd>{does}</dd>
        </div>
      ))}
    </dl>
  );
}
