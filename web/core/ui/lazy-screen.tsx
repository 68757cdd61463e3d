import { signal } from '@preact/signals';
import type { FunctionComponent, VNode } from 'preact';
import { useEffect, useErrorBoundary, useLayoutEffect } from 'preact/hooks';
import { loadRestOfLanguage } from '../language.ts';
import { shellText } from '../text/shell.ts';
import { reloadOnceReachable } from '../updates.ts';
import { Screen } from './screen.tsx';
import { ErrorState, Loading } from './states.tsx';

type ScreenLoader = () => Promise<{ default: FunctionComponent }>;

/** A browser remembers a module that failed to load, so only a reload tries again. */
export function NotLoaded(): VNode {
  useEffect(reloadOnceReachable, []);
  return <ErrorState detail={shellText.screenFailed} onRetry={() => location.reload()} />;
}

function Failed({ hasCrashed }: { hasCrashed?: boolean }): VNode {
  return (
    <Screen title={shellText.appName}>
      {hasCrashed ? <ErrorState onRetry={() => location.reload()} /> : <NotLoaded />}
    </Screen>
  );
}

/** A screen whose script is fetched when it is first shown, with states for loading, failing to load and crashing. */
export function lazyScreen(load: ScreenLoader): FunctionComponent {
  const loaded = signal<FunctionComponent | null>(null);
  const fetchScreen = async (): Promise<void> => {
    await loadRestOfLanguage();
    loaded.value = await load().then(
      (module) => module.default,
      () => () => <Failed />,
    );
  };
  return function LazyScreen(): VNode {
    const [crash] = useErrorBoundary((error) => reportError(error));
    useLayoutEffect(() => {
      if (!loaded.peek()) fetchScreen();
    }, []);
    const Loaded = loaded.value;
    if (crash) return <Failed hasCrashed />;
    if (Loaded) return <Loaded />;
    return (
      <main class="screen">
        <Loading />
      </main>
    );
  };
}
