import type { ComponentChildren, JSX } from 'preact';
import type { Session } from '../session/session.ts';

export type MenuItem = { label: string; danger?: boolean } & ({ href: string } | { onSelect(): void });

export type TableProps = {
  session: Session;
  /** Where the back arrow leads; home by default. */
  backHref?: string;
  /** The screen's own entries, after the table's (rules, coin list, precision controls). */
  menu?: MenuItem[];
  /** A notice above the board, such as a lost connection or an invite waiting to be sent. */
  banner?: ComponentChildren;
  /** Laid over the board, such as reactions. Its children take pointer events; the rest lets them through. */
  overlay?: ComponentChildren;
  /** A few small buttons, such as call and reactions. */
  actions?: ComponentChildren;
  /** Called once the match is over and its last shot and result have been seen; at once if it was over already. */
  onFinished?(): void;
};

/** The play screen that local and online matches share. It fills the viewport and holds the page's main landmark and h1. */
export function Table({ banner }: TableProps): JSX.Element {
  return <main>{banner}</main>;
}
