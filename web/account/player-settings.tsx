import type { ComponentChildren, VNode } from 'preact';
import type { Profile } from '../../api/players/schemas.ts';
import { NotificationSettings } from '../notifications/notification-settings.tsx';
import { AlreadyPlay } from '../online/already-play.tsx';
import { profileStatus, useProfile } from '../online/identity.ts';
import { accountText as text } from '../text/account.ts';
import { Switch } from '../ui/fields.tsx';
import { Section } from '../ui/screen.tsx';
import { Notice } from '../ui/states.tsx';
import { Blocked } from './blocked.tsx';
import { Devices } from './devices.tsx';
import { changePreferences, withUnconfirmed } from './preferences.ts';
import { Recovery } from './recovery.tsx';
import { Rename } from './rename.tsx';
import { YourData } from './your-data.tsx';

function You({ profile }: { profile: Profile }): VNode {
  return (
    <Section title={text.you}>
      {profileStatus.value === 'unreachable' && <Notice icon="offline">{text.offline}</Notice>}
      <Rename name={profile.player.name} />
      <Switch label={text.listed} checked={profile.listed} onChange={(listed) => changePreferences({ listed })} />
    </Section>
  );
}

/** The settings that belong to the player, above and below `children`, which are the device's own. */
export function PlayerSettings({ children }: { children: ComponentChildren }): VNode {
  const stored = useProfile();
  const profile = stored && withUnconfirmed(stored);
  return (
    <>
      {profile && <You profile={profile} />}
      {profile && <NotificationSettings profile={profile} />}
      {children}
      {profile ? (
        <div key={profile.player.id} class="stack loose">
          <Devices hasRecoveryCode={profile.hasRecoveryCode} />
          <Recovery hasCode={profile.hasRecoveryCode} />
          <Blocked />
          <YourData name={profile.player.name} />
        </div>
      ) : (
        <Section title={text.you}>
          <p class="muted">{text.nobody}</p>
          <AlreadyPlay label={text.alreadyPlay} />
        </Section>
      )}
    </>
  );
}
