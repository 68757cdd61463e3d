// The arguments and flags of `carrom admin`. Every `carrom` command loads this, so it loads no more until one is run.
import { type Command, InvalidArgumentError, Option } from 'commander';
import type { CommandName } from '../../api/admin/commands.ts';

const MOST_ROWS = 10_000;
const MOST_DAYS = 366;

function count(flags: string, what: string, usual: number, most: number): Option {
  return new Option(flags, what).default(usual).argParser((text) => {
    if (/^[1-9]\d*$/.test(text) && Number(text) <= most) return Number(text);
    throw new InvalidArgumentError(`It must be a whole number from 1 to ${most}.`);
  });
}

export function addAdminCommands(program: Command): void {
  const admin = program
    .command('admin')
    .description('look after players, matches, competitions and reports, whether or not the server is running')
    .addHelpText('after', '\nA player\'s <id> is one that "find" prints, or the host app\'s id for them.');

  /** Its arguments and flags, by name, are the command's input. */
  function show(usage: `${CommandName}${string}`, description: string): Command {
    const command = admin.command(usage).description(description).option('--json', 'print JSON, for a program');
    return command.action(async () => {
      const named = command.registeredArguments.map((argument, index) => [argument.name(), command.args[index]]);
      const { runAdmin } = await import('./run.ts');
      await runAdmin(command.name() as CommandName, { ...command.opts(), ...Object.fromEntries(named) });
    });
  }
  const list: typeof show = (...details) =>
    show(...details).addOption(count('--limit <n>', 'how many to show', 20, MOST_ROWS));
  const act: typeof show = (...details) =>
    show(...details)
      .option('--note <text>', 'your reason, for the log')
      .option('-y, --yes', 'do not ask before what cannot be undone');

  show('stats', 'count players, matches and pushes').addOption(
    count('--days <n>', 'how many days to show', 7, MOST_DAYS),
  );
  list('find <text>', "find players by part of a name, or by their email address, their id or the host app's");
  show('player <id>', "show a player's record, devices and standing");
  list('matches [id]', "list a player's matches, or everybody's").addOption(
    new Option('--status <status>', 'only these').choices(['open', 'playing', 'over', 'cancelled']),
  );
  show('match <id>', 'show a match');
  act('recover <id>', 'make a recovery code for a player, in place of any that they had').option(
    '--sign-out',
    'sign all their devices out too',
  );
  act('rename <id> <name>', "change a player's name");
  act('unlist <id>', 'take a player off the top lists');
  act('relist <id>', 'let them be on the lists again');
  act('suspend <id>', 'lock a player out').option('--void-matches', 'void their unfinished matches too');
  act('unsuspend <id>', 'let them in again');
  act('delete <id>', 'delete a player, as they could themselves');
  act('void <id>', 'cancel a match, and take its result out of records and ratings');
  list('competitions [id]', "list a player's competitions, or everybody's");
  show('competition <id>', 'show a competition, with its standings and the matches in play');
  act('organise <name>', 'make a competition')
    .addOption(new Option('--kind <kind>', 'its kind').choices(['league', 'knock-out', 'groups']).default('groups'))
    .option('--doubles', 'for pairs')
    .addOption(count('--round-days <n>', 'the days for each round', 7, MOST_DAYS))
    .option('--organiser <id>', 'a player who may run it from the app');
  const skipping = ['--skip-entered', 'leave out names that are in it already'] as const;
  show('check-list <id> <file>', 'show what is understood of a list of members; - is standard input').option(
    ...skipping,
  );
  act('enter <id> <file>', 'enter a list of members, and print their links').option(...skipping);
  act('links <id>', 'print, as CSV, links for the members who have yet to open theirs');
  act('reissue <id> <player>', "make a member's link, in place of their earlier ones");
  act('pair <id> [player] [partner]', 'make a pair, or draw at random all who have no partner');
  act('start <id>', 'start a competition').option('--groups', 'as groups and then a knock-out');
  act('withdraw <id> <player>', 'remove an entrant');
  act('reinstate <id> <player>', 'bring back an entrant who was removed or withdrew');
  act('substitute <id> <player> <name>', "give a player's place to someone else, and print their link");
  act('late <id>', "print a message of who is late, with the standings' link").option('--language <tag>', 'such as hi');
  act('retitle <id> <name>', "change a competition's name");
  act('cancel <id>', 'end a competition with no winner, and cancel its matches in play');
  list('messages <id>', 'list the messages that a player has written');
  act('delete-message <id>', 'delete a message, for everyone');
  act('delete-question <id>', "delete a match's winner's question and its answer");
  list('reports', 'list the open reports')
    .option('--all', 'closed ones too')
    .option('--player <id>', 'only those about this player');
  act('close <id>', 'close a report');
  show('webhook', 'show whether events are being sent to the host app, and how many wait');
  act('resume-webhook', 'send events again after the host app answered 410');
  act('discard-webhook', 'delete the events that wait; with no WEBHOOK_URL, keep no more');
  list('log', 'list what operators have done').option('--player <id>', 'only to this player');
}
