import './site.css';
import type { VNode } from 'preact';
import { useAnswer } from './network/use-answer.ts';
import { readSite } from './site.ts';
import { isolate } from './text/isolate.ts';
import { siteText as text } from './text/site.ts';

/** Who runs this server, and how to reach them. Empty if they have not said. */
export function SiteLinks(): VNode {
  const { name, contact, privacyUrl, keepMatchesDays } = useAnswer(readSite, []).answer ?? {};
  const link = (href: string | null | undefined, label: string): VNode | null =>
    href ? (
      <a href={href} target="_blank" rel="noreferrer">
        {label}
      </a>
    ) : null;
  return (
    <p class="site-links muted small">
      {name && <span class="user-text">{text.runBy({ name: isolate(name) })}</span>}
      {link(contact, text.contact)}
      {link(privacyUrl, text.privacy)}
      {keepMatchesDays && <span>{text.kept({ days: keepMatchesDays })}</span>}
    </p>
  );
}
