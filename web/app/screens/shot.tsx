// A shot link: it plays the shot, asks the reader to make it from the same position, and then offers a game.
import '../../solo/learn/learn.css';
import type { VNode } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import { useRoute } from 'preact-iso/router';
import { potsOf, readShotCode, type SharedShot } from '../../../common/shot-code.ts';
import { QUEEN, type Shot } from '../../../shared-sim/internal.ts';
import { BoardView } from '../../board/board-view.tsx';
import type { Playback, ShotInput } from '../../board/scene/types.ts';
import { homeText } from '../../core/text/home.ts';
import { learnText } from '../../core/text/learn.ts';
import { playText } from '../../core/text/play.ts';
import { replayText } from '../../core/text/replay.ts';
import { shellText } from '../../core/text/shell.ts';
import { shotText as text } from '../../core/text/shots.ts';
import { Button } from '../../core/ui/button.tsx';
import { withoutPunctuation } from '../../core/ui/pasted-link.ts';
import { Screen } from '../../core/ui/screen.tsx';
import { ErrorState } from '../../core/ui/states.tsx';

type Haul = { coins: number; queen: boolean };

const haulOf = (pots: number[]): Haul => ({
  coins: pots.filter((id) => id !== QUEEN).length,
  queen: pots.includes(QUEEN),
});

function Games(): VNode {
  return (
    <div class="row fill">
      <Button variant="primary" icon="invite" href="/new">
        {homeText.invite}
      </Button>
      <Button icon="computer" href="/computer/new">
        {learnText.toGame}
      </Button>
    </div>
  );
}

function Dare({ stroke, own, kind }: SharedShot): VNode {
  const { table, pieces, side } = stroke;
  const [playback, setPlayback] = useState<Playback | null>({ ...stroke, leadIn: true });
  const [verdict, setVerdict] = useState<'made' | 'missed' | 'foul' | null>(null);
  const [hasTried, setTried] = useState(false);
  const [input] = useState<ShotInput>({ type: 'shot', side, guide: 'full' });
  // Any shot can be sent. For one that potted nothing, the dare is to pot something.
  const [goal] = useState(() => {
    const { pots } = potsOf(stroke, own);
    return pots.length > 0 ? haulOf(pots) : haulOf(pieces.slice(-1).map(({ id }) => id));
  });

  function shoot(shot: Shot): void {
    const { pots, isFoul } = potsOf({ ...stroke, shot }, own);
    const { coins, queen } = haulOf(pots);
    setVerdict(isFoul ? 'foul' : coins >= goal.coins && (queen || !goal.queen) ? 'made' : 'missed');
    setPlayback({ ...stroke, shot });
  }
  function watch(): void {
    setVerdict(null);
    setPlayback({ ...stroke, leadIn: true });
  }
  function played(): void {
    setPlayback(null);
    if (verdict) setTried(true);
  }

  const said = verdict === 'foul' ? learnText.attempts.foul : verdict && text[verdict];
  return (
    <Screen title={text.dare} back="/">
      <div class="drill">
        <p>
          {kind && <strong>{text.kinds[kind].name} · </strong>}
          {text.goal({ coins: goal.coins, colour: own, queen: goal.queen && goal.coins > 0 ? 'yes' : 'no' })}
        </p>
        <div class="drill-stage">
          <BoardView
            label={replayText.board}
            table={table}
            pieces={pieces}
            view={side}
            input={playback ? null : input}
            firstAim={{ placement: stroke.shot.placement, angle: 0, power: 0 }}
            playback={playback}
            onShot={shoot}
            onPlayed={played}
          />
          <div class="drill-result" role="status">
            {!playback && said && <p class={verdict === 'made' ? 'potted' : undefined}>{said}</p>}
          </div>
        </div>
        {hasTried ? <Games /> : <p class="muted">{playText.hint.steps.join(' ')}</p>}
        <Button icon="eye" onClick={watch}>
          {text.watchAgain}
        </Button>
      </div>
    </Screen>
  );
}

export default function ShotScreen(): VNode {
  const code = withoutPunctuation(useRoute().params.code ?? '');
  const shot = useMemo(() => readShotCode(code), [code]);
  if (shot) return <Dare key={code} {...shot} />;
  return (
    <Screen title={shellText.appName} back="/">
      <ErrorState icon="link" {...text.broken} />
      <Games />
    </Screen>
  );
}
