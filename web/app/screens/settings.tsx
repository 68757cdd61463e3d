import type { VNode } from 'preact';
import type { Profile } from '../../../api/players/schemas.ts';
import { Away } from '../../account/away.tsx';
import { Blocked } from '../../account/blocked.tsx';
import { Devices } from '../../account/devices.tsx';
import { deviceTimeZone, isSuspended, profileStatus, signedIn, useProfile } from '../../account/identity.ts';
import { MailSettings } from '../../account/mail/mail-settings.tsx';
import { AlreadyPlay } from '../../account/name-form.tsx';
import { NotificationSettings } from '../../account/notifications/notification-settings.tsx';
import { TimeZone } from '../../account/notifications/quiet-hours.tsx';
import { changePreferences, withUnconfirmed } from '../../account/profile-changes.ts';
import { Recovery } from '../../account/recovery.tsx';
import { Rename } from '../../account/rename.tsx';
import { LeaveList } from '../../account/seats/leave.tsx';
import { SeatSettings } from '../../account/seats/seated.tsx';
import { SeatUses } from '../../account/seats/uses.tsx';
import { hasWayBack } from '../../account/way-back.tsx';
import { YourData } from '../../account/your-data.tsx';
import { SiteLinks } from '../../core/site-links.tsx';
import { accountText as text } from '../../core/text/account.ts';
import { isolate } from '../../core/text/isolate.ts';
import { settingsText } from '../../core/text/settings.ts';
import { Switch } from '../../core/ui/fields.tsx';
import { Screen, Section } from '../../core/ui/screen.tsx';
import { Notice } from '../../core/ui/states.tsx';
import { DeviceSettings } from './device-settings.tsx';

function You({ profile }: { profile: Profile }): VNode {
  return (
    <Section title={text.you}>
      {profileStatus.value === 'unreachable' && <Notice icon="offline">{text.offline}</Notice>}
      {profile.managed ? (
        <p class="muted">{text.managed({ name: isolate(profile.player.name) })}</p>
      ) : (
        <Rename name={profile.player.name} />
      )}
      <Switch label={text.listed} checked={profile.listed} onChange={(listed) => changePreferences({ listed })} />
      <Switch
        label={text.sharesLocalTime}
        hint={text.sharesLocalTimeHint}
        checked={profile.sharesLocalTime}
        onChange={(on) => changePreferences({ sharesLocalTime: on, ...(on && { timeZone: deviceTimeZone() }) })}
      />
      {profile.sharesLocalTime && <TimeZone timeZone={profile.timeZone} />}
    </Section>
  );
}

/** The settings that belong to the player, above and below the device's own. */
export default function Settings(): VNode {
  const stored = useProfile();
  // The server would refuse every change.
  const profile = stored && !isSuspended.value ? withUnconfirmed(stored) : null;
  const seat = signedIn.value;
  return (
    <Screen title={settingsText.title}>
      <SeatUses />
      {seat?.byKey && <SeatSettings name={seat.player.name} deviceId={seat.byKey.deviceId} />}
      {profile && <You profile={profile} />}
      {profile && <NotificationSettings profile={profile} />}
      {profile?.email && <MailSettings profile={profile} />}
      {profile && <Away {...profile.away} />}
      <DeviceSettings />
      {profile && (
        <div key={profile.player.id} class="stack loose">
          <Devices hasWayBack={hasWayBack(profile)} />
          {!profile.managed && <Recovery hasCode={profile.hasRecoveryCode} />}
          <LeaveList />
          <Blocked />
          <YourData name={profile.player.name} />
        </div>
      )}
      {!seat && !isSuspended.value && (
        <Section title={text.you}>
          <p class="muted">{text.nobody}</p>
          <AlreadyPlay label={text.alreadyPlay} />
        </Section>
      )}
      <SiteLinks />
    </Screen>
  );
}
