import type { TreeRequest } from '../file/format.js';

/** A launch that a locked tree can stand in for. */
export interface LockableLaunch {
  kind: 'lockable';
  /** The name of its tree in the lock file. The server's own arguments have no part in it. */
  key: string;
  request: TreeRequest;
  /** The runner's usual name, such as `npx` or `uv tool run`. */
  runner: string;
  /** The `npm` or `uv` that resolves and installs: the one beside the runner, if that has a path. */
  tool: string;
  /**
   * The program to run, looked up among the tree's own and then on the `PATH`. Absent for `npx NAME`,
   * which runs the package's default program. `python` is the interpreter of a PyPI tree.
   */
  program?: string;
  /** For `pipx run`, the package whose entry points say what `program` means. */
  provider?: string;
  /** The absolute folder into which the runner would change, if it is told to. */
  cwd?: string;
  /** The server's own arguments. */
  args: string[];
  /** The Python that it asks uv for, such as `3.12`. */
  python?: string;
  /** The runner's flags about registries, as variables for `tool`. They may hold credentials. */
  settings: Record<string, string>;
}

/** A launch that fetches packages in a way that cannot be carried over exactly. */
export interface UnlockableLaunch {
  kind: 'unlockable';
  /** Why, in sentences for people that quote no argument's value. */
  reason: string;
}

/** What a launch means for the lock. It is `none` if it fetches nothing from npm or PyPI. */
export type LaunchReading = LockableLaunch | UnlockableLaunch | { kind: 'none' };

/** What the reader of one family of runners finds. */
export type RunnerReading = Omit<LockableLaunch, 'kind' | 'key' | 'runner' | 'tool'>;

/** Where a launch would run, and its own variables. */
export interface Place {
  cwd: string;
  env: Readonly<Record<string, string>>;
}

/** Thrown where a launch or its tree turns out not to be lockable. The message says why. */
export class NotLockable extends Error {}

/** The reason for a spec that is not a name in a registry. */
export const NOT_FROM_REGISTRY =
  'It names a git repository, a URL or a path, and only packages from a registry can be locked.';

/** The name of a program to run, if it is a plain one. */
export function plainProgram(word: string | undefined): string {
  if (word !== undefined && /^\w[\w.+-]*$/.test(word)) return word;
  throw new NotLockable('It does not name the program to run by a plain name.');
}
