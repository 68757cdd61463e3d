// What calling pages say to each other through the server. A call has no owner: whoever is in it keeps saying so, and
// each pair who are in it connect. So two who call at once simply meet, and doubles is nothing special.

/** How often a page repeats that it is in the call. A lost signal is made good by the next. */
export const ANNOUNCE_MS = 2000;

/** Between one pair. Each offer begins a round, so that a late answer to an earlier one can be told. */
export type Negotiation =
  { kind: 'offer' | 'answer'; round: number; sdp: string } | { kind: 'candidate'; candidate: RTCIceCandidateInit };

/** `id` names one page's stay in the call, since a seat may have several pages open. */
export type CallSignal =
  // One that `answers` has accepted a call and met nobody yet, so it rings nobody.
  | { kind: 'in'; id: string; answers?: boolean }
  | { kind: 'out'; id: string; failed: boolean }
  | { kind: 'decline'; unable: boolean }
  | (Negotiation & { id: string; for: string });

export type Cause =
  | 'hungUp'
  | 'declined'
  | 'unable'
  | 'unanswered'
  | 'dropped'
  | 'unreachable'
  | 'insecure'
  | 'unsupported'
  | 'denied'
  | 'noMicrophone'
  | 'microphoneBusy'
  | 'noConnection';

/** Why a call, or one seat's part in it, ended or never began. */
export type Ending = { cause: Cause; seat?: number };
