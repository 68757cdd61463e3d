import './link-list.css';
import type { VNode } from 'preact';
import { Icon, type IconName } from './icon.tsx';

export type ListedLink = { href: string; icon: IconName; label: string };

export function LinkList({ label, links }: { label: string; links: ListedLink[] }): VNode {
  return (
    <nav class="card link-list" aria-label={label}>
      {links.map((link) => (
        <a key={link.href} href={link.href}>
          <Icon name={link.icon} />
          <span>{link.label}</span>
          <Icon name="forward" />
        </a>
      ))}
    </nav>
  );
}
