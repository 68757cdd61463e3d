import './share.css';
import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { codeOfShot } from '../../../common/shot-code.ts';
import { linkTo } from '../../account/identity.ts';
import { shotText as text } from '../../core/text/shots.ts';
import { prefersCalm } from '../../core/ui/appearance.ts';
import { Button } from '../../core/ui/button.tsx';
import { Dialog } from '../../core/ui/dialog.tsx';
import { downloadFile } from '../../core/ui/download.ts';
import { ShareLink } from '../../core/ui/share-link.tsx';
import { Loading } from '../../core/ui/states.tsx';
import { makeClip } from './clip.ts';
import type { Sendable } from './sendable.ts';

type Clip = { file: File; src: string };

function useClip(shot: Sendable): Clip | null {
  const [clip, setClip] = useState<Clip | null>(null);
  useEffect(() => {
    const closed = new AbortController();
    void makeClip(shot, closed.signal).then((file) => {
      if (closed.signal.aborted) return;
      const src = URL.createObjectURL(file);
      closed.signal.onabort = () => URL.revokeObjectURL(src);
      setClip({ file, src });
    });
    return () => closed.abort();
  }, [shot]);
  return clip;
}

function Preview({ file, src }: Clip): VNode {
  if (file.type !== 'video/mp4') return <img src={src} alt={text.shown} />;
  const calm = prefersCalm();
  return <video src={src} aria-label={text.shown} autoplay={!calm} controls={calm} loop muted playsinline />;
}

/** The clip is made as this opens, since a share sheet opens only straight from a tap. */
export function SendShot({ shot, onClose }: { shot: Sendable; onClose(): void }): VNode {
  const clip = useClip(shot);
  const url = shot.hasLink ? linkTo(`/s/${codeOfShot(shot)}`) : null;
  const canShare = navigator.canShare?.({
    files: [clip?.file ?? new File([''], 'carrom-shot.mp4', { type: 'video/mp4' })],
  });
  function send(): void {
    if (!clip) return;
    const { file } = clip;
    // With a file, many apps drop a `url` and keep the text. Closing the sheet is a failure too, and needs no remark.
    const message = { files: [file], ...(url && { text: `${text.dare} ${url}` }) };
    if (canShare) navigator.share(message).catch((error) => error.name === 'AbortError' || downloadFile(file));
    else downloadFile(file);
  }
  return (
    <Dialog title={text.send} onClose={onClose}>
      <div class="shot-clip">{clip ? <Preview {...clip} /> : <Loading label={text.making} />}</div>
      <Button
        variant={canShare || !url ? 'primary' : 'secondary'}
        icon={canShare ? 'send' : 'download'}
        busy={!clip}
        onClick={send}
      >
        {canShare ? text.sendFile : text.saveFile}
      </Button>
      {url ? (
        <details class="shot-link" open={!canShare}>
          <summary>{text.link}</summary>
          <ShareLink url={url} label={text.link} message={text.dare} />
        </details>
      ) : (
        <p class="muted small">{text.linkLater}</p>
      )}
    </Dialog>
  );
}
