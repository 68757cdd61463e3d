import type { OnlineSession } from '../play/session.ts';

export type SessionProps = { session: OnlineSession };
