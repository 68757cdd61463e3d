// A shot link: it plays the shot, asks the reader to make it from the same position, and then offers a game.
import '../../solo/learn/learn.css';
import type { VNode } from 'preact';
import { useEffect, useMemo, useState } from 'preact/hooks';
import { useRoute } from 'preact-iso/router';
import { potsOf, readShotCode, type SharedShot } from '../../../common/shot-code.ts';
import { QUEEN, type Shot } from '../../../shared-sim/internal.ts';
import { preferences } from '../../core/storage/preferences.ts';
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
import { DrillModel } from '../../solo/learn/drill-model.ts';
import { DrillStage } from '../../solo/learn/drill-stage.tsx';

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
  // Any shot can be sent. For one that potted nothing, the dare is to pot something.
  const [goal] = useState(() => {
    const { pots } = potsOf(stroke, own);
    return pots.length > 0 ? haulOf(pots) : haulOf(stroke.pieces.slice(-1).map(({ id }) => id));
  });

  function judge(shot: Shot): 'made' | 'missed' | 'foul' {
    const { pots, isFoul } = potsOf({ ...stroke, shot }, own);
    const { coins, queen } = haulOf(pots);
    return isFoul ? 'foul' : coins >= goal.coins && (queen || !goal.queen) ? 'made' : 'missed';
  }
  const [model] = useState(() => {
    const made = new DrillModel({ ...stroke, leadIn: true }, judge);
    made.show();
    return made;
  });
  const verdict = model.result.value;
  const [hasTried, setTried] = useState(false);
  useEffect(() => void (verdict && setTried(true)), [verdict]);

  const said = verdict === 'foul' ? learnText.attempts.foul : verdict && text[verdict];
  return (
    <Screen title={text.dare} back="/">
      <div class="drill">
        <p>
          {kind && <strong>{text.kinds[kind].name} · </strong>}
          {text.goal({ coins: goal.coins, colour: own, queen: goal.queen && goal.coins > 0 ? 'yes' : 'no' })}
        </p>
        <DrillStage model={model} label={replayText.board}>
          {said && <p class={verdict === 'made' ? 'potted' : undefined}>{said}</p>}
        </DrillStage>
        {hasTried ? <Games /> : !preferences.precision.value && <p class="muted">{playText.hint.steps.join(' ')}</p>}
        <Button icon="eye" onClick={() => model.show()}>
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
