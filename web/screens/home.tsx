import type { VNode } from 'preact';
import { shellText } from '../text/shell.ts';
import { Screen } from '../ui/screen.tsx';

export default function Home(): VNode {
  return <Screen title={shellText.appName}>{null}</Screen>;
}
