/** A program that runs the command which follows its own arguments. */
export interface Wrapper {
  /** Its flags that take the next word as their value. */
  valued: readonly string[];
  /** How many of its own words stand between its flags and the command. */
  operands?: number;
  /** Whether it reads `NAME=value` words as the command's variables. */
  assigns?: boolean;
}

const flags = (names = ''): string[] => names.split(' ');
const NPX: Wrapper = { valued: flags('-p --package --cache --registry --prefix') };

/** The wrappers that are looked through, by program name. */
export const WRAPPERS: ReadonlyMap<string, Wrapper> = new Map([
  ['env', { valued: flags('-u --unset -C --chdir -P -a --argv0'), assigns: true }],
  ['sudo', { valued: flags('-u --user -g --group -D --chdir -h -p -C -R -T'), assigns: true }],
  ['cross-env', { valued: [], assigns: true }],
  ['wsl', { valued: flags('-d --distribution -u --user --cd --shell-type'), assigns: true }],
  ['doas', { valued: flags('-u -C') }],
  ['timeout', { valued: flags('-s --signal -k --kill-after'), operands: 1 }],
  ['nice', { valued: flags('-n --adjustment') }],
  ['ionice', { valued: flags('-c --class -n --classdata') }],
  ['stdbuf', { valued: flags('-i -o -e --input --output --error') }],
  ['time', { valued: flags('-f --format -o --output') }],
  ['exec', { valued: flags('-a') }],
  ['nohup', { valued: [] }],
  ['setsid', { valued: [] }],
  ['command', { valued: [] }],
  ['busybox', { valued: [] }],
  ['npx', NPX],
  ['bunx', NPX],
  ['pnpx', NPX],
]);

/** The shells whose `-c` script is read. */
export const SHELLS: readonly string[] = flags('sh bash dash ash zsh ksh mksh');

/** `env` for `/usr/bin/env`, `ENV.EXE` and `env@1`. */
export function programName(word: string): string {
  const file = word.slice(Math.max(word.lastIndexOf('/'), word.lastIndexOf('\\')) + 1);
  const [name = ''] = file.toLowerCase().split('@');
  return name.replace(/\.(exe|cmd|bat|ps1)$/, '');
}

/** Whether the word after this flag is its value. `-iu NAME` is `-i -u NAME`. */
export function takesValue(wrapper: Wrapper, flag: string): boolean {
  if (flag.startsWith('--')) return wrapper.valued.includes(flag);
  const first = [...flag].findIndex((letter) => wrapper.valued.includes(`-${letter}`));
  return first === flag.length - 1;
}
