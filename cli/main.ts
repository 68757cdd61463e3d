#!/usr/bin/env node
// Each command loads its own code, so that replaying a file never loads a database driver.
import { Command, InvalidArgumentError, Option } from 'commander';
import { VERSION } from '../api/core/package.ts';
import { SetupError } from '../api/core/setup-error.ts';
import { addAdminCommands } from './admin/commands.ts';
import { saveMemory } from './memory.ts';
import { requireSupportedNode } from './node-version.mjs';

requireSupportedNode();
saveMemory();

function parseShotNumber(text: string): number {
  if (!/^[1-9]\d*$/.test(text)) throw new InvalidArgumentError('Shots are numbered from 1.');
  return Number(text);
}

const program = new Command('carrom')
  .description(`Carrom Anytime. Settings come from the environment or ${process.env.CARROM_ENV_FILE ?? './.env'}.`)
  .version(VERSION);

program
  .command('serve')
  .description('run the server')
  .action(async () => {
    process.exitCode = await (await import('./serve.ts')).serveCommand();
  });

program
  .command('setup')
  .description('make this Debian machine the site, with https, calls and backups')
  .argument('[domain]', 'a name that leads to this machine, such as carrom.example.com; needed the first time')
  .option('--own-ca', "use Caddy's own certificate authority, which each phone must then trust")
  .option('--no-own-ca', 'go back to a public certificate')
  .option('--adopt <folder>', 'bring in the site that "npm start" ran there; by default, any in this folder')
  .action(async (domain: string | undefined, options: { ownCa?: boolean; adopt?: string }) => {
    process.exitCode = await (await import('./setup/command.ts')).setupCommand(domain, options);
  });

program
  .command('replay')
  .description('replay a record, and print each board and the result')
  .argument('<file>', 'a match record, or - for standard input')
  .option('--shots', 'print each shot too')
  .option('--svg <n>', 'print only the board and the paths of shot n, as SVG', parseShotNumber)
  .action(async (file: string, options: { shots?: boolean; svg?: number }) => {
    process.exitCode = await (await import('./replay/command.ts')).replayCommand(file, options);
  });

program
  .command('audit')
  .description('replay every stored match, and name each one that differs')
  .option('--repair', 'rebuild snapshots from the actions')
  .action(async (options: { repair?: boolean }) => {
    process.exitCode = await (await import('./audit.ts')).auditCommand(options);
  });

program
  .command('backup')
  .description('write all data to a file, whether or not the server is running')
  .argument('[file]', 'where to write it, or - for standard output; by default, among the automatic backups')
  // For the Debian package, which is told only the file's name.
  .addOption(new Option('--before-upgrade').hideHelp())
  .action(async (file: string | undefined, options: { beforeUpgrade?: boolean }) => {
    await (await import('./backup.ts')).backupCommand(file, options);
  });

program
  .command('restore')
  .description('load a backup into an empty database, or over the site that "setup" made')
  .argument('[file]', 'a backup, or - for standard input')
  .option('--list', 'list the automatic backups, and restore nothing')
  .action(async (file: string | undefined, { list }: { list?: boolean }) => {
    if (Boolean(file) === Boolean(list)) throw new SetupError('Name a backup to restore, or give --list to see them.');
    const { listCommand, restoreFile } = await import('./restore.ts');
    await (file ? restoreFile(file) : listCommand());
  });

program
  .command('doctor')
  .description('check the settings and what they point at, and say what to do about each fault')
  .option('--json', 'print the findings as JSON')
  .option('--mail-to <address>', 'send a test mail there')
  .action(async (options: { json?: boolean; mailTo?: string }) => {
    process.exitCode = await (await import('./doctor/command.ts')).doctorCommand(options);
  });

addAdminCommands(program);

try {
  await program.parseAsync();
} catch (error) {
  console.error(error instanceof SetupError ? error.message : error);
  process.exit(1);
}
