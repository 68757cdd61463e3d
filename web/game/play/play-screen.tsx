import { chime } from '../../board/feedback.ts';
import './play-screen.css';
import type { ComponentChildren, VNode } from 'preact';
import { useEffect, useMemo, useRef, useState } from 'preact/hooks';
import { hashMatch, type Match } from '../../../shared-sim/index.ts';
import { playText } from '../../core/text/play.ts';
import { rulesText } from '../../core/text/rules.ts';
import { shellText } from '../../core/text/shell.ts';
import { IconButton } from '../../core/ui/button.tsx';
import { AppNotice, useScreenTitle } from '../../core/ui/screen.tsx';
import type { Session } from '../session/session.ts';
import { AimReadout } from './aim-readout.tsx';
import { Banner } from './banner.tsx';
import { CoinList } from './coin-list.tsx';
import { Controls, KeyHelp, PlaceControls } from './controls.tsx';
import { Menu, type MenuItem } from './menu.tsx';
import { PlayModel, type PlayPart } from './model.ts';
import { PlayBoard } from './play-board.tsx';
import { RulesCard } from './rules-card.tsx';
import { Scoreboard } from './scoreboard.tsx';
import { Status } from './status.tsx';
import { useWakeLock } from './visibility.ts';

type PlayScreenProps = {
  session: Session;
  /** The heading; the rule set's name by default. */
  title?: string;
  /** The line under it; by default how far the match has got. */
  goal?: string;
  /** Tells this screen's landmarks from those of another on the same page. */
  label?: string;
  /** Where the back arrow leads; home by default. Null leaves the arrow out. */
  backHref?: string | null;
  /** The screen's own entries in the menu. */
  menu?: MenuItem[];
  /** A notice above the board, such as a lost connection or an invite waiting to be sent. */
  banner?: ComponentChildren;
  /** Laid over the board, such as reactions. Its children take pointer events; the rest lets them through. */
  overlay?: ComponentChildren;
  /** A few small buttons, such as call and reactions. */
  actions?: ComponentChildren;
  /** A button beside whose turn it is, in reach of a thumb. */
  aside?: ComponentChildren;
  /** Stands in for the controls, for as long as it is given: what a player can do while it is not their turn. */
  meanwhile?: ComponentChildren;
  /** Called once the match is over and its last shot and result have been seen; at once if it was over already. */
  onFinished?(): void;
};

function progress({ setup, boardNumber }: Match): string {
  if (setup.rules === 'practice') return playText.practiceGoal;
  const format = rulesText.formats[setup.format].name;
  return setup.format === 'one-board' ? format : playText.progress({ format, board: boardNumber });
}

function Bar({ model, title, goal, backHref = '/', menu = [], actions }: PlayPart & PlayScreenProps): VNode {
  const [open, setOpen] = useState<'rules' | 'menu' | 'coins' | null>(null);
  const match = model.presenter.match.value;
  const name = title ?? rulesText.sets[match.setup.rules].name;
  const heading = useScreenTitle(name);
  const close = (): void => setOpen(null);
  const items = [{ label: playText.coins.title, onSelect: () => setOpen('coins') }, ...menu];
  return (
    <div class="table-bar" data-no-pull>
      {backHref && <IconButton icon="back" label={shellText.back} href={backHref} />}
      <div class="table-title">
        <h1 ref={heading} tabIndex={-1}>
          {name}
        </h1>
        <p>{goal ?? progress(match)}</p>
      </div>
      {actions && <div class="table-actions">{actions}</div>}
      <IconButton icon="book" label={playText.rules} onClick={() => setOpen('rules')} />
      <IconButton icon="more" label={playText.menu} onClick={() => setOpen('menu')} />
      {open === 'rules' && <RulesCard setup={match.setup} onClose={close} />}
      {open === 'menu' && <Menu model={model} items={items} onClose={close} />}
      {open === 'coins' && <CoinList model={model} onClose={close} />}
    </div>
  );
}

function Score({ model: { presenter, session, you }, label }: PlayPart & Pick<PlayScreenProps, 'label'>): VNode {
  const { seats, viewpoint } = session;
  return (
    <Scoreboard
      label={label}
      match={presenter.match.value}
      seats={seats.value}
      viewpoint={viewpoint.value}
      you={you.value}
    />
  );
}

/** A chime and a buzz when the turn comes round from somebody else. */
function useTurnCue(model: PlayModel, mayAct: boolean): void {
  const opening = useRef(model.presenter.described.peek());
  useEffect(() => {
    const described = model.presenter.described.peek();
    if (!mayAct || !described || described === opening.current) return;
    if (model.session.controlled.peek().includes(described.action.seat)) return;
    chime(20);
  }, [mayAct]);
}

function Layout(props: PlayPart & PlayScreenProps): VNode {
  const { model, session, banner, overlay, meanwhile, onFinished } = props;
  const shown = session.timeline.shown.value;
  const phase = model.presenter.phase.value;
  const input = model.input.value;
  const playing = session.controlled.value.length > 0;
  const finished = phase === 'idle' && shown.result !== null;
  const hash = useMemo(() => hashMatch(shown), [shown]);

  useWakeLock(!finished, shown.seq);
  useTurnCue(model, input !== null);
  useEffect(() => {
    if (finished) onFinished?.();
  }, [finished]);

  return (
    <main
      class="table"
      aria-label={props.label}
      data-pull-area
      data-seq={shown.seq}
      data-hash={hash}
      data-phase={phase}
      data-asks={input?.type ?? 'nothing'}
      data-view={model.view.value}
      data-side={input?.type === 'shot' ? input.side : undefined}
    >
      <div class="table-ground" />
      <Bar {...props} />
      <Banner>
        <AppNotice />
        {banner}
      </Banner>
      <Score model={model} label={props.label} />
      <PlayBoard model={model} overlay={overlay} />
      {meanwhile ? (
        <div class="table-controls" data-no-pull>
          {meanwhile}
        </div>
      ) : (
        playing && <Controls model={model} placing={<PlaceControls model={model} />} />
      )}
      <Status model={model} aside={props.aside} />
      {playing && <KeyHelp />}
      <AimReadout model={model} />
    </main>
  );
}

let screensLaid = 0;

/** The play screen that local and online matches share. It fills the viewport and holds the page's main landmark and h1. */
export function PlayScreen(props: PlayScreenProps): VNode {
  // Keyed, so that nothing of one session's screen carries over to the next.
  const [model, key] = useMemo(() => [new PlayModel(props.session), screensLaid++] as const, [props.session]);
  return <Layout key={key} model={model} {...props} />;
}
