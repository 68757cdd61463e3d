import { type Check, says } from './check.ts';

/** For a device whose change was made, and whose only trouble was one reply that did not come. */
export const lostReply: Check = ({ screen }) =>
  says('a change that was made is said to have failed', screen.all, /could not be reached/, false);
