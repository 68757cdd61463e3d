import './notifications.css';
import type { VNode } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import type { NotificationSwitch, Profile } from '../../../api/players/schemas.ts';
import { useTask } from '../../core/network/use-task.ts';
import { notificationsText as text } from '../../core/text/notifications.ts';
import { Button } from '../../core/ui/button.tsx';
import { Disclosure, Switch } from '../../core/ui/fields.tsx';
import { Section } from '../../core/ui/screen.tsx';
import { Notice } from '../../core/ui/states.tsx';
import { toast } from '../../core/ui/toast.tsx';
import { changePreferences } from '../profile-changes.ts';
import { InstallGuide } from './install-guide.tsx';
import { QuietHours } from './quiet-hours.tsx';
import { type Status, status, turnOff, turnOn } from './status.ts';
import { sendTestPush } from './test-push.ts';

const KIND_LABELS: Record<NotificationSwitch, string> = text.kinds;
const UNREMARKABLE: Status[] = ['on', 'off', 'unasked'];
const SWITCHABLE: Status[] = [...UNREMARKABLE, 'failed', 'refused'];

export function ThisDevice(): VNode {
  const [switching, testing] = [useTask(), useTask()];
  const [guiding, setGuiding] = useState(false);
  const now = status.value;
  return (
    <>
      {SWITCHABLE.includes(now) && (
        <Switch
          label={text.thisDevice}
          hint={UNREMARKABLE.includes(now) ? text.status[now] : undefined}
          checked={now === 'on'}
          onChange={(on) => switching.run(on ? turnOn : turnOff)}
        />
      )}
      {!UNREMARKABLE.includes(now) && <Notice tone="warn">{text.status[now]}</Notice>}
      {switching.error && <Notice tone="danger">{switching.error}</Notice>}
      {now === 'on' && (
        <Button icon="bell" busy={testing.busy} onClick={() => testing.run(async () => toast(await sendTestPush()))}>
          {text.test}
        </Button>
      )}
      {now === 'not-installed' && (
        <Button variant="primary" icon="phone" onClick={() => setGuiding(true)}>
          {text.install.open}
        </Button>
      )}
      {guiding && <InstallGuide onClose={() => setGuiding(false)} />}
    </>
  );
}

function Kinds({ muted }: Pick<Profile, 'muted'>): VNode {
  return (
    <Disclosure summary={text.kindsTitle} open={useRef(muted.length > 0).current}>
      {(Object.keys(KIND_LABELS) as NotificationSwitch[]).map((kind) => (
        <Switch
          key={kind}
          label={KIND_LABELS[kind]}
          checked={!muted.includes(kind)}
          onChange={(on) => changePreferences({ muted: on ? muted.filter((each) => each !== kind) : [...muted, kind] })}
        />
      ))}
      <p class="field-hint">{text.everyDevice}</p>
    </Disclosure>
  );
}

export function NotificationSettings({ profile }: { profile: Profile }): VNode {
  const section = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (location.hash === '#notifications') section.current?.scrollIntoView();
  }, []);
  return (
    <div ref={section}>
      <Section title={text.title}>
        <ThisDevice />
        <QuietHours {...profile} />
        <Kinds muted={profile.muted} />
      </Section>
    </div>
  );
}
