import { isSeatOnly } from '../account/identity.ts';
import type { MemberProps } from './shown.ts';

/** A member's link may seat the organiser too, and then gives no more than it gives anyone. */
export const mayOrganise = ({ view, me }: Omit<MemberProps, 'change'>): boolean =>
  view.organiser?.id === me && !isSeatOnly();
