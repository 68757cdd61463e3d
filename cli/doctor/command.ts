import { isMachineSite } from '../machine/settings-file.ts';
import { printable, printableJson } from '../printable.ts';
import { loadSettings } from '../settings/load.ts';
import { adviseCopying, checkBackups } from './backups.ts';
import { checkCalls } from './calls.ts';
import { checkCertificate } from './certificate.ts';
import { checkMail } from './mail.ts';
import { checkPublicAddress, checkPushSubject } from './public-address.ts';
import { detourTo, noteDetour } from './router.ts';
import { checkService } from './service.ts';
import { checkStorage } from './storage.ts';
import { checkWebhook } from './webhook.ts';

const CHECKS = [
  checkStorage,
  checkBackups,
  adviseCopying,
  checkService,
  noteDetour,
  checkPublicAddress,
  checkCertificate,
  checkPushSubject,
  checkMail,
  checkCalls,
  checkWebhook,
];
const LABELS = { ok: 'ok', note: 'note', fault: 'FAULT' };

/** It changes nothing, and sends only to addresses that the settings or `mailTo` name. */
export async function doctorCommand({ json, ...options }: { json?: boolean; mailTo?: string }): Promise<number> {
  const settings = loadSettings();
  const { PUBLIC_URL } = settings;
  const detour = PUBLIC_URL && isMachineSite() ? await detourTo(new URL(PUBLIC_URL).hostname) : {};
  const findings = (await Promise.all(CHECKS.map((check) => check(settings, { ...options, ...detour })))).flat();
  const lines = findings.map(({ level, about, text }) => printable(`${LABELS[level].padEnd(6)}${about}: ${text}`));
  const faults = findings.filter(({ level }) => level === 'fault').length;
  console.log(json ? printableJson({ faults, findings }) : `${lines.join('\n')}\n\nFaults: ${faults}.`);
  return faults > 0 ? 1 : 0;
}
