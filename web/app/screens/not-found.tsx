import type { VNode } from 'preact';
import { shellText } from '../../core/text/shell.ts';
import { Button } from '../../core/ui/button.tsx';
import { Screen } from '../../core/ui/screen.tsx';
import { EmptyState } from '../../core/ui/states.tsx';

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
