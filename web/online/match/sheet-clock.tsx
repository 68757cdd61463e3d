import { useLayoutEffect } from 'preact/hooks';
import { conversationText } from '../../core/text/conversation.ts';
import { onEverySheet } from '../../core/ui/dialog.tsx';
import { Strip } from '../../core/ui/strip.tsx';
import { ShotClock } from '../../game/play/shot-clock.tsx';
import type { SessionProps } from './online-session.ts';

/** While the player's own clock runs, whatever sheet covers the board shows it. */
export function SheetClock({ session }: SessionProps): null {
  const clock = session.clock?.value;
  const own = clock?.seat === session.viewpoint.value ? clock : null;
  useLayoutEffect(() => {
    onEverySheet.value = own && (
      <Strip tone="warn" icon="clock" text={conversationText.yourTurn}>
        <ShotClock clock={own} mine />
      </Strip>
    );
    return () => {
      onEverySheet.value = null;
    };
  }, [own]);
  return null;
}
