import '../../online/demo/demo.css';
import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { Failure } from '../../core/network/failure.tsx';
import { useAnswer } from '../../core/network/use-answer.ts';
import { demoText as text } from '../../core/text/demo.ts';
import { Button, IconButton } from '../../core/ui/button.tsx';
import { Segmented } from '../../core/ui/fields.tsx';
import { Screen } from '../../core/ui/screen.tsx';
import { Loading } from '../../core/ui/states.tsx';
import { DemoMatch } from '../../online/demo/demo-match.ts';
import { Ledger } from '../../online/demo/ledger.tsx';
import { Phone } from '../../online/demo/phone.tsx';

function OneDemo(): VNode {
  const { answer: match, error, askAgain } = useAnswer(DemoMatch.start, []);
  const [picked, setPicked] = useState(0);
  useEffect(() => {
    // A page that is only put aside may be come back to.
    const onHide = ({ persisted }: PageTransitionEvent): void => (persisted ? undefined : match?.end());
    addEventListener('pagehide', onHide);
    return () => {
      removeEventListener('pagehide', onHide);
      match?.end();
    };
  }, [match]);

  if (error) return <Failure error={error} onRetry={askAgain} />;
  if (!match) return <Loading label={text.starting} />;
  const options = match.phones.map(({ name }, value) => ({
    value,
    label: (
      <>
        {text.phone({ name })} {match.turn.value === value && <span class="badge">{text.toPlay}</span>}
      </>
    ),
  }));
  return (
    <div class="demo">
      <div class="demo-switch">
        <Segmented label={text.whichPhone} hideLabel options={options} value={picked} onChange={setPicked} />
      </div>
      {match.phones.map((phone, index) => (
        <Phone
          key={phone.url}
          phone={phone}
          picked={index === picked}
          onReport={(report) => match.hear(index, report)}
        />
      ))}
      <Ledger match={match} />
    </div>
  );
}

export default function Demo(): VNode {
  const [round, setRound] = useState(0);
  const restart = <IconButton icon="again" label={text.restart} onClick={() => setRound(round + 1)} />;
  return (
    <Screen title={text.title} width="wide" actions={restart}>
      <div class="demo-intro">
        <p>{text.idea}</p>
        <Button variant="primary" icon="people" href="/new">
          {text.invite}
        </Button>
      </div>
      <OneDemo key={round} />
    </Screen>
  );
}
