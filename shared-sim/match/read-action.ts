import { MAX_ANGLE, MAX_PLACEMENT, MAX_POWER } from '../physics/table.ts';
import type { Action, Failure, Result } from '../types.ts';
import { type Fields, fail, isIntegerIn, isObject, isOneOf, listChoices, withoutMinusZero } from './input.ts';

const FORFEIT_REASONS = ['resigned', 'time', 'left'] as const;

/** A checked copy of an action, without unknown fields. Whether it is legal just now is not looked at. */
export function readAction(input: unknown, seats: number): Result<{ action: Action }> {
  if (!isObject(input)) return fail('invalid_action', 'An action must be an object with a seat and a type.');
  if (!isIntegerIn(input.seat, 0, seats - 1)) return outOfRange('seat', 0, seats - 1);
  const seat = withoutMinusZero(input.seat);
  switch (input.type) {
    case 'shot':
      return readShot(input, seat);
    case 'place':
      return readPlace(input, seat);
    case 'pass':
      return { ok: true, action: { seat, type: 'pass' } };
    case 'forfeit':
      if (isOneOf(input.reason, FORFEIT_REASONS))
        return { ok: true, action: { seat, type: 'forfeit', reason: input.reason } };
      return fail('invalid_action', `The reason for a forfeit must be ${listChoices(FORFEIT_REASONS)}.`);
    default:
      return fail('invalid_action', 'The type must be shot, place, pass or forfeit.');
  }
}

function readShot({ placement, angle, power }: Fields, seat: number): Result<{ action: Action }> {
  if (!isIntegerIn(placement, -MAX_PLACEMENT, MAX_PLACEMENT))
    return outOfRange('placement', -MAX_PLACEMENT, MAX_PLACEMENT);
  if (!isIntegerIn(angle, -MAX_ANGLE, MAX_ANGLE)) return outOfRange('angle', -MAX_ANGLE, MAX_ANGLE);
  if (!isIntegerIn(power, 0, MAX_POWER)) return outOfRange('power', 0, MAX_POWER);
  const action: Action = {
    seat,
    type: 'shot',
    placement: withoutMinusZero(placement),
    angle: withoutMinusZero(angle),
    power: withoutMinusZero(power),
  };
  return { ok: true, action };
}

function readPlace({ x, y }: Fields, seat: number): Result<{ action: Action }> {
  if (!Number.isInteger(x) || !Number.isInteger(y)) return fail('invalid_action', 'x and y must be whole numbers.');
  return {
    ok: true,
    action: { seat, type: 'place', x: withoutMinusZero(x as number), y: withoutMinusZero(y as number) },
  };
}

export function outOfRange(name: string, low: number, high: number): Failure {
  return fail('invalid_action', `The ${name} must be a whole number from ${low} to ${high}.`);
}
