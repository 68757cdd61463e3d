import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { useRoute } from 'preact-iso/router';
import { appClient } from '../../core/network/app-client.ts';
import { useAnswer } from '../../core/network/use-answer.ts';
import { useTask } from '../../core/network/use-task.ts';
import { readSite } from '../../core/site.ts';
import { mailText } from '../../core/text/mail.ts';
import { shellText } from '../../core/text/shell.ts';
import { Button } from '../../core/ui/button.tsx';
import { Screen } from '../../core/ui/screen.tsx';
import { EmptyState, Loading, Notice } from '../../core/ui/states.tsx';

const text = mailText.stop;

/** It takes a tap, since scanners open every link in a mail. */
export default function Unsubscribe(): VNode {
  const { token } = useRoute().params;
  const [isDone, setDone] = useState(false);
  const { busy, error, run } = useTask();
  const site = useAnswer(readSite, []);
  async function stop(): Promise<void> {
    await appClient(null).request('POST', '/unsubscribe/:token', { params: { token }, retries: 2 });
    setDone(true);
  }
  if (site.answer ? !site.answer.mail : !site.error) {
    return (
      <Screen title={shellText.appName}>
        {site.answer ? <EmptyState icon="info" title={text.off} /> : <Loading />}
      </Screen>
    );
  }
  return (
    <Screen title={mailText.title}>
      <div aria-live="polite">
        <EmptyState icon={isDone ? 'check' : 'mail'} title={isDone ? text.done : text.title} detail={text.detail}>
          {!isDone && (
            <Button variant="primary" busy={busy} onClick={() => run(stop)}>
              {text.action}
            </Button>
          )}
        </EmptyState>
      </div>
      {error && <Notice tone="danger">{error}</Notice>}
    </Screen>
  );
}
