import { useLayoutEffect } from 'preact/hooks';
import { useLocation } from 'preact-iso/router';

/** Goes to another screen in place of this one, so that Back does not return here. */
export function Redirect({ to }: { to: string }): null {
  const { route } = useLocation();
  useLayoutEffect(() => route(to, true), [to]);
  return null;
}
