import { describeFailure } from '../../core/text/failure.ts';
import '../../game/replay/replay.css';
import type { VNode } from 'preact';
import { useRef, useState } from 'preact/hooks';
import { useLocation } from 'preact-iso/router';
import { replayText } from '../../core/text/replay.ts';
import { Button } from '../../core/ui/button.tsx';
import { Screen } from '../../core/ui/screen.tsx';
import { EmptyState, Notice } from '../../core/ui/states.tsx';
import { keepOpened, readRecordFile } from '../../game/replay/record-file.ts';

const text = replayText.file;

export default function OpenRecord(): VNode {
  const { route } = useLocation();
  const [problem, setProblem] = useState<string | null>(null);
  const picker = useRef<HTMLInputElement>(null);

  async function open(file: File | undefined): Promise<void> {
    if (!file) return;
    const read = await readRecordFile(file).catch(() => null);
    // Or choosing the same file again, once mended, would not count as a change.
    if (picker.current) picker.current.value = '';
    if (!read?.ok) return setProblem(read ? describeFailure(read) : text.unreadable);
    keepOpened(read.record);
    route('/replay/file');
  }

  function onDrop(event: DragEvent): void {
    event.preventDefault();
    open(event.dataTransfer?.files[0]);
  }

  return (
    <Screen title={text.title}>
      {problem && <Notice tone="danger">{problem}</Notice>}
      {/* biome-ignore lint/a11y/noStaticElementInteractions: dropping is a short cut to the button inside */}
      <div class="drop-zone" onDragOver={(event) => event.preventDefault()} onDrop={onDrop}>
        <EmptyState icon="file" title={text.prompt} detail={text.detail}>
          <Button variant="primary" onClick={() => picker.current?.click()}>
            {text.choose}
          </Button>
        </EmptyState>
        <input ref={picker} type="file" hidden onChange={(event) => open(event.currentTarget.files?.[0])} />
      </div>
    </Screen>
  );
}
