import { useEffect } from 'preact/hooks';
import { client, isSeatOnly } from '../../account/identity.ts';
import { ON_RETURN, useAnswer } from '../../core/network/use-answer.ts';
import { storedSignal } from '../../core/storage/store.ts';

/** Kept, so that Home does not shift under a thumb at every visit. */
const lastHeard = storedSignal({ key: 'others-playing', version: 1, revive: (value) => value === true });

/** Whether the site has other people to be matched or ranked with. */
export function useOthersPlaying(): boolean {
  const { answer } = useAnswer(() => client.request('GET', '/api/activity'), [], ON_RETURN);
  useEffect(() => {
    if (answer) lastHeard.value = answer.othersPlaying;
  }, [answer]);
  // A seat asks as a stranger, to whom its own matches are other people's.
  return lastHeard.value && !isSeatOnly();
}
