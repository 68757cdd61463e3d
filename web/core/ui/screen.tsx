import './screen.css';
import { type ComponentChildren, createContext, type RefObject, type VNode } from 'preact';
import { useContext, useEffect, useId, useRef } from 'preact/hooks';
import { shellText } from '../text/shell.ts';
import { IconButton } from './button.tsx';

let isFirstScreen = true;

/**
 * Names the tab and, as a page load would, starts a screen reader at the new screen's heading.
 * Put the ref on an `<h1 tabIndex={-1}>`. Only a screen that draws its own frame needs this.
 */
export function useScreenTitle(title: string): RefObject<HTMLHeadingElement | null> {
  const heading = useRef<HTMLHeadingElement>(null);
  useEffect(() => {
    document.title = title === shellText.appName ? title : shellText.pageTitle({ screen: title });
  }, [title]);
  useEffect(() => {
    if (!isFirstScreen && document.activeElement === document.body) heading.current?.focus({ preventScroll: true });
    isFirstScreen = false;
  }, []);
  return heading;
}

/** What the app has to say whichever screen is showing. */
export const AppNoticeContext = createContext<VNode | null>(null);

/** Only a screen that draws its own frame needs this. */
export const AppNotice = (): VNode | null => useContext(AppNoticeContext);

type ScreenProps = {
  title: string;
  /** Where the back button leads: Home, unless given. Null leaves the button out. */
  back?: string | null;
  /** Buttons at the end of the bar. */
  actions?: ComponentChildren;
  /** `narrow` is a column of text, and `wide` has room for two. */
  width?: 'narrow' | 'wide';
  children: ComponentChildren;
};

export function Screen({ title, back = '/', actions, width = 'narrow', children }: ScreenProps): VNode {
  const heading = useScreenTitle(title);
  return (
    <div class={`screen ${width}`}>
      <header class="screen-bar">
        {back && <IconButton icon="back" label={shellText.back} href={back} />}
        <h1 ref={heading} tabIndex={-1}>
          {title}
        </h1>
        {actions}
      </header>
      <main class="screen-body">
        <AppNotice />
        {children}
      </main>
    </div>
  );
}

/** A titled part of a screen. `plain` leaves out the card around its content. */
export function Section(props: { title: string; plain?: boolean; children: ComponentChildren }): VNode {
  const id = useId();
  return (
    <section class="stack" aria-labelledby={id}>
      <h2 id={id}>{props.title}</h2>
      {props.plain ? props.children : <div class="card stack section-card">{props.children}</div>}
    </section>
  );
}
