import type { VNode } from 'preact';
import { DeviceSettings } from '../settings/device-settings.tsx';
import { settingsText as text } from '../text/settings.ts';
import { Screen } from '../ui/screen.tsx';

export default function Settings(): VNode {
  return (
    <Screen title={text.title}>
      <DeviceSettings />
    </Screen>
  );
}
