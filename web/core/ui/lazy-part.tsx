import { signal } from '@preact/signals';
import type { FunctionComponent } from 'preact';
import { useEffect } from 'preact/hooks';

/** A part that a screen can do without, so it is nothing while its script is fetched, or if that fails. */
export function lazyPart<Props extends object>(
  load: () => Promise<FunctionComponent<Props>>,
): FunctionComponent<Props> {
  const loaded = signal<FunctionComponent<Props> | null>(null);
  const fetchPart = async (): Promise<void> => {
    loaded.value = await load().catch(() => null);
  };
  return function LazyPart(props) {
    useEffect(() => void (loaded.peek() ?? fetchPart()), []);
    const Loaded = loaded.value;
    return Loaded && <Loaded {...props} />;
  };
}
