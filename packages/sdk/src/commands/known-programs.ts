import { NPM_RUNNERS } from './npm-runners.js';
import { OTHER_RUNNERS } from './other-runners.js';
import { listed, type Program, type Programs, programName } from './program.js';
import { PYTHON_RUNNERS } from './python-runners.js';
import { WRAPPERS } from './wrappers.js';

const RUNNERS: Programs = { ...NPM_RUNNERS, ...PYTHON_RUNNERS, ...OTHER_RUNNERS };

/** Programs whose arguments are data, even where they look like a command. */
const READERS: Programs = {
  'echo printf': { runsNothing: true },
  [`cat tee head tail wc ls stat file grep egrep fgrep rg pgrep which where whereis type hash man test [
    cp mv rm ln mkdir touch chmod readlink realpath dirname basename`]: { runsNothing: true },
  git: {
    valued: '-C -c',
    subcommands: { 'log commit tag grep show diff add stash checkout': { runsNothing: true } },
  },
};

const KNOWN: ReadonlyMap<string, { name: string; program: Program }> = new Map(
  Object.entries({ ...WRAPPERS, ...RUNNERS, ...READERS }).flatMap(([key, program]) => {
    const [name = '', ...aliases] = listed(key);
    return [name, ...aliases].map((alias) => [alias, { name, program }] as const);
  }),
);

/** Other wrappers need not be looked for, since the search goes on in the words after them. */
const SOUGHT: ReadonlySet<string> = new Set(
  listed(
    ...Object.keys(RUNNERS),
    'env cross-env sudo dotenv dotenvx volta mise sh bash dash zsh fish cmd pwsh powershell',
  ),
);

/** The entry of the program that a word names. */
export function knownProgram(word: string) {
  return KNOWN.get(programName(word));
}

/** Whether a word names a program that matters even among arguments that are not understood. */
export function isSought(word: string): boolean {
  return SOUGHT.has(programName(word)) && !word.includes('://');
}
