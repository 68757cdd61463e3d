import type { VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import { useLocation, useRoute } from 'preact-iso/router';
import { oneOf } from '../../core/storage/revive.ts';
import { editorText as text } from '../../core/text/editor.ts';
import { Button } from '../../core/ui/button.tsx';
import { withoutPunctuation } from '../../core/ui/pasted-link.ts';
import { Redirect } from '../../core/ui/redirect.ts';
import { Screen } from '../../core/ui/screen.tsx';
import { ErrorState } from '../../core/ui/states.tsx';
import { boardHref, EMPTY_BOARD, readCode } from '../../game/setup/set-board.ts';
import { gameFault, practiceFault } from '../../solo/editor/editing.ts';
import { Editor } from '../../solo/editor/editor.tsx';
import { AgainstComputer, InviteOn, Practise } from '../../solo/editor/play-on.tsx';

const PARTS = { practise: Practise, computer: AgainstComputer, invite: InviteOn };

export default function SetBoardScreen(): VNode {
  const { params } = useRoute();
  const { path } = useLocation();
  const { code } = params;
  const board = useMemo(() => (code ? readCode(code) : EMPTY_BOARD), [code]);
  if (path !== withoutPunctuation(path)) return <Redirect to={withoutPunctuation(path)} />;
  if (typeof board === 'string') {
    return (
      <Screen title={text.title}>
        <ErrorState icon="link" title={text.badLink} detail={text.linkFaults[board]}>
          <Button href={boardHref(EMPTY_BOARD)}>{text.startEmpty}</Button>
        </ErrorState>
      </Screen>
    );
  }
  if (!params.part) return <Editor key={code} given={code ? board : undefined} />;
  const part = oneOf(['practise', 'computer', 'invite'] as const, params.part);
  // The editor shows what is wrong with it.
  if (!part || (part === 'practise' ? practiceFault : gameFault)(board)) return <Redirect to={boardHref(board)} />;
  const Part = PARTS[part];
  return <Part key={code} board={board} />;
}
