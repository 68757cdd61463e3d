import { accountText } from '../core/text/account.ts';

const text = accountText.devices;

/** The server labels a device in English. */
export function labelOf({ label }: { label: string }): string {
  const [browser, system] = label.split(' on ');
  if (system) return text.browserOn({ browser, system });
  return label === 'Another program' ? text.program : label;
}
