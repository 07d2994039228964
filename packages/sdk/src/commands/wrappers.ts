import type { Program, Programs } from './program.js';
import { env, posixShell, wsl } from './shells.js';
import { windowsShell } from './windows-shells.js';

/** A program that runs the command after its flags and any `NAME=value` words. */
const wrapper = (valued = '', switches = ''): Program => ({
  valued,
  switches,
  assigns: true,
  runsAfter: [0],
});

/** A program that is a wrapper under one of its subcommands. */
const under = (subcommand: string, { runsAfter, assigns, ...flags }: Program): Program => ({
  ...flags,
  subcommands: { [subcommand]: { runsAfter, assigns } },
});

/** A program that loads secrets or runtimes, and runs the command after `--`. */
const LOADER: Program = { mixed: true, runsAfterDashes: true };

/** The programs whose job is to run another command. */
export const WRAPPERS: Programs = {
  'sh bash dash ash zsh ksh mksh': { runs: posixShell },
  fish: {
    scriptFlags: '-c --command -C --init-command',
    valued: '-d --debug -o --debug-output -p --profile --profile-startup -f --features',
  },
  'csh tcsh': { scriptFlags: '-c' },
  'source . xargs': { runs: () => [{ input: 'other' }] },
  eval: { runs: ({ all }) => [{ script: all }] },
  cmd: { runs: windowsShell(/^\/[ck]/i, /[&|()\n]|(?:"[^"]*"|[^\s&|()])+/g) },
  'pwsh powershell': {
    runs: windowsShell(/^[-/]c(ommand)?$/i, /[&|;()\n]|(?:"[^"]*"|'[^']*'|[^\s&|;()])+/g),
  },
  wsl: { valued: '-d --distribution -u --user --cd --shell-type', runs: wsl },

  env: {
    valued: '-u --unset -P -a --argv0 -S --split-string',
    switches: '-i --ignore-environment -0 --null -v --debug',
    folderFlags: '-C --chdir',
    assigns: true,
    runs: env,
  },
  sudo: {
    ...wrapper(
      '-u --user -g --group -h --host -p --prompt -C --close-from -R --chroot -T -r -t',
      '-A -b -E --preserve-env -H --set-home -i --login -k -n --non-interactive -P -S -s --shell',
    ),
    folderFlags: '-D --chdir',
  },
  doas: wrapper('-u -C', '-n'),
  timeout: {
    ...wrapper('-s --signal -k --kill-after', '--foreground --preserve-status -v --verbose'),
    runsAfter: [1],
  },
  nice: wrapper('-n --adjustment'),
  ionice: wrapper('-c --class -n --classdata', '-t --ignore'),
  stdbuf: wrapper('-i -o -e --input --output --error'),
  setsid: wrapper('', '-c --ctty -f --fork -w --wait'),
  time: wrapper('-f --format -o --output', '-p -a -v'),
  exec: wrapper('-a', '-c -l'),
  command: wrapper('', '-p -v -V'),
  nohup: wrapper(),
  busybox: wrapper(),
  call: wrapper(),
  'cross-env': wrapper(),
  corepack: wrapper(),

  op: LOADER,
  'aws-vault': LOADER,
  chamber: LOADER,
  doppler: { ...LOADER, scriptFlags: '--command' },
  infisical: { ...LOADER, scriptFlags: '--command' },
  mise: { ...LOADER, scriptFlags: '-c --command' },
  dotenvx: { ...LOADER, assignFlags: '-e --env' },
  // npm's dotenv-cli runs its operands, and PyPI's python-dotenv has `run`.
  'dotenv dotenv-cli': {
    ...wrapper('-e -p -f --file', '-o --override --debug'),
    assignFlags: '-v',
    runsAfterDashes: true,
    subcommands: { run: {} },
  },

  volta: under('run', {
    ...wrapper('--node --npm --pnpm --yarn', '--bundled-npm --verbose --quiet'),
    assignFlags: '--env',
  }),
  fnm: under('exec', wrapper('--using --arch --fnm-dir --log-level --node-dist-mirror')),
  asdf: under('exec', wrapper()),
  direnv: under('exec', { ...wrapper(), runsAfter: [1] }),
  'conda mamba micromamba': under('run', wrapper('-n --name -p --prefix --cwd', '--live-stream')),

  // The Python SDK's command installs too, but its name is too common a word to be sought.
  mcp: { subcommands: { 'dev install': { mixed: true, valued: '--with --with-editable' } } },

  // `node /usr/bin/npx` needs no rule: like any argument, the script's name is searched for a runner.
  'node nodejs': {},
  python: {
    valued: '-m -c -W -X',
    runs({ all, flags }) {
      const module = flags.find(({ name }) => name === '-m');
      return module ? [{ command: [module.value, ...all.slice(module.next)] }] : [];
    },
  },
};
