import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { Redirect } from '../../core/ui/redirect.ts';
import { namesIn, openedRecord } from '../../game/replay/record-file.ts';
import { ReplayView } from '../../game/replay/replay-view.tsx';

export default function FileReplay(): VNode {
  const [record] = useState(openedRecord);
  if (!record) return <Redirect to="/replay" />;
  return <ReplayView record={record} names={namesIn(record)} seat={null} back="/replay" explorable="once-over" />;
}
