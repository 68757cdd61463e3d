import type { VNode } from 'preact';
import { shellText } from '../text/shell.ts';
import { Button } from '../ui/button.tsx';
import { Screen } from '../ui/screen.tsx';
import { EmptyState } from '../ui/states.tsx';

export default function NotFound(): VNode {
  return (
    <Screen title={shellText.appName}>
      <EmptyState icon="target" {...shellText.notFound}>
        <Button variant="primary" icon="home" href="/">
          {shellText.home}
        </Button>
      </EmptyState>
    </Screen>
  );
}
