import { Argument, type Command } from 'commander';
import type { Session } from '../session.js';
import { whole } from './numbers.js';

/** The commands that find and settle problems. */
export function addCheckingCommands(program: Command, session: Session): void {
  program.commandsGroup('Find and fix problems:');
  program
    .command('doctor')
    .description('start each extension and say what is wrong, and how to fix it')
    .action(async () => (await import('../../commands/doctor.js')).doctor(session));
  program
    .command('logs')
    .description('show what extensions logged, and when they started or crashed')
    .argument('[extension]', 'only this one')
    .option('-f, --follow', 'go on showing new lines until Ctrl-C')
    .option('-n, --lines <n>', 'how many of the latest to show', whole(0, 100_000), 100)
    .action(async (extension, options) =>
      (await import('../../commands/logs.js')).logs(session, extension, options),
    );
  program
    .command('check')
    .summary("look up whether a server's command would install malware")
    .description('ask OSV whether a launch command would install malware; runs nothing')
    .usage('[options] -- <command...>')
    .argument('<command...>')
    .option('--deep', 'also check every dependency, as npm or uv resolves them')
    .action(async (command, options) =>
      (await import('../../commands/check.js')).check(session, command, options),
    );
  program
    .command('approve')
    .summary('review the tools whose definitions have changed')
    .description('show the pinned tools whose definitions changed, and approve them')
    .argument('[tools...]', 'only these')
    .option('-y, --yes', 'approve without asking')
    .action(async (tools, options) =>
      (await import('../../commands/approve.js')).approve(session, tools, options),
    );
  program
    .command('rollout')
    .description('show canary rollouts, or end one')
    .addArgument(
      new Argument('[action]')
        .choices(['status', 'promote', 'rollback', 'reset'])
        .default('status'),
    )
    .argument('[name]', 'a rollout or a plugin; for "promote" also plugin@version')
    .action(async (action, name) =>
      (await import('../../commands/rollout.js')).rollout(session, action, name),
    );
}
