import type { VNode } from 'preact';
import { chosenLanguage, LANGUAGES } from './language.ts';
import { storageProblem } from './storage/store.ts';
import { language } from './text/messages.ts';
import { shellText } from './text/shell.ts';
import { Segmented } from './ui/fields.tsx';

/** The page loads again, since every screen keeps the words that it has read. */
function switchTo(tag: string): void {
  chosenLanguage.value = tag;
  const address = new URL(location.href);
  if (storageProblem.peek()) address.searchParams.set('lang', tag);
  else address.searchParams.delete('lang');
  history.replaceState(history.state, '', address);
  location.reload();
}

/** Each language is named in itself, for someone who can read no other. */
export function LanguagePicker({ hideLabel }: { hideLabel?: boolean }): VNode | null {
  const options = LANGUAGES.map((tag) => ({
    value: tag,
    label: <span lang={tag}>{new Intl.DisplayNames(tag, { type: 'language' }).of(tag)}</span>,
  }));
  if (options.length === 1) return null;
  return (
    <Segmented
      label={shellText.language}
      hideLabel={hideLabel}
      options={options}
      value={language()}
      onChange={switchTo}
    />
  );
}
