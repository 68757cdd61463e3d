import '../../online/invite/quick.css';
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { ApiError } from '../../../client/internal.ts';
import { refreshProfile, useProfile } from '../../account/identity.ts';
import { AlreadyPlay, NameForm } from '../../account/name-form.tsx';
import { liveText } from '../../core/text/live.ts';
import { Screen } from '../../core/ui/screen.tsx';
import { EmptyState, Notice } from '../../core/ui/states.tsx';
import { Searching } from '../../online/invite/quick-searching.tsx';

const text = liveText.quick;

/** Only a tap on Quick match starts a search. A link, a reload, Back or Forward must not put anyone in a rated match. */
function cameByTap(): boolean {
  const isFirstVisit = !history.state?.visited;
  history.replaceState({ visited: true }, '');
  return isFirstVisit && navigator.userActivation?.hasBeenActive === true;
}

export default function QuickMatch(): VNode {
  const profile = useProfile();
  const [isSearching, setSearching] = useState(() => cameByTap() && profile !== null);
  const [refusal, setRefusal] = useState<ApiError | null>(null);

  function stop(error: ApiError | null): void {
    setSearching(false);
    setRefusal(error);
    if (error) void refreshProfile();
  }

  return (
    <Screen title={text.title}>
      {isSearching ? (
        <Searching onStop={stop} />
      ) : (
        <>
          <div class="quick-intro">
            <EmptyState icon="bolt" title={text.heading} detail={text.detail} />
          </div>
          {refusal && <Notice tone="danger">{refusal.message}</Notice>}
          <NameForm action={text.find} icon="bolt" onSubmit={async () => setSearching(true)} />
          {!profile && <AlreadyPlay />}
        </>
      )}
    </Screen>
  );
}
