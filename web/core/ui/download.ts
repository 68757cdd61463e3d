import { shellText } from '../text/shell.ts';
import { isAppleHandheld, isInstalled } from './platform.ts';
import { toast } from './toast.tsx';

const KEEP_URL_MS = 60_000;

/** An app on an iPhone's Home Screen has no downloads, so there a file is saved from the share sheet. */
const savesBySharing = (): boolean => isAppleHandheld() && isInstalled();

function follow(href: string, fileName = ''): void {
  Object.assign(document.createElement('a'), { href, download: fileName }).click();
}

function share(file: File): void {
  navigator.share({ files: [file] }).catch(({ name }) => {
    // The sheet opens only straight from a tap, and the file may have been too long in coming.
    if (name === 'NotAllowedError') toast(shellText.fileReady, { label: shellText.saveFile, run: () => share(file) });
    else if (name !== 'AbortError') toast(shellText.fileNotSaved);
  });
}

export function downloadFile(file: File): void {
  if (savesBySharing()) {
    share(file);
    return;
  }
  const href = URL.createObjectURL(file);
  follow(href, file.name);
  setTimeout(() => URL.revokeObjectURL(href), KEEP_URL_MS);
}

/** Saves a file of the server's, by the browser's own download where there is one. */
export async function download(href: string, fileName: string): Promise<void> {
  if (!savesBySharing()) return follow(href, fileName);
  try {
    const answer = await fetch(href);
    if (!answer.ok) return toast(shellText.fileNotSaved);
    const content = await answer.blob();
    share(new File([content], fileName, { type: content.type }));
  } catch {
    toast(shellText.fileNotSaved);
  }
}
