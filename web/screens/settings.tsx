import type { VNode } from 'preact';
import { settingsText as text } from '../text/settings.ts';
import { Screen } from '../ui/screen.tsx';

export default function Settings(): VNode {
  return <Screen title={text.title}>{null}</Screen>;
}
