import { backupFolder } from '../../api/admin/backup/folder.ts';
import type { Settings } from '../../api/core/settings.ts';
import { isMachineSite, isPackaged } from '../machine/settings-file.ts';
import { unitProperty } from '../machine/system.ts';
import { type Finding, findingsAbout } from './finding.ts';

const { ok, note, fault } = findingsAbout('Service');

export function checkService(settings: Settings): Finding[] {
  if (!isMachineSite())
    return isPackaged() ? [note('This machine is not a site yet. Run "carrom setup YOUR.DOMAIN".')] : [];
  const property = (name: string): string => unitProperty('carrom', name);
  const [folder, again] = [backupFolder(settings), 'Run "carrom setup" again.'];
  if (property('ActiveState') !== 'active')
    return [fault(`It is not running: "journalctl -u carrom" says why. ${again}`)];
  if (property('UnitFileState') !== 'enabled') return [fault(`It will not start at boot. ${again}`)];
  if (folder && !property('ReadWritePaths').includes(folder)) return [fault(`It may not write in ${folder}. ${again}`)];
  return [ok('It is running, and starts at boot.')];
}
