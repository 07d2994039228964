import { type ChildProcess, spawn } from 'node:child_process';
import type { Environment } from './base-environment.js';
import { MARK } from './process-family.js';

// Reads "+ GROUP MARK FOLDER" and "- GROUP" lines. Its input ends when the host does, however that is.
const SCRIPT = `
trap '' HUP INT TERM
groups=
while read -r change group mark folder; do
  if [ "$change" = + ]; then
    groups="$groups $group"
    eval "mark_$group=\\$mark folder_$group=\\$folder"
  else
    kept=
    for other in $groups; do [ "$other" = "$group" ] || kept="$kept $other"; done
    groups=$kept
    unset "mark_$group" "folder_$group"
  fi
done
[ -n "$groups" ] || exit 0
marks=
for group in $groups; do eval "marks=\\"\\$marks -e ${MARK}=\\$mark_$group\\""; done
signal() {
  for file in $(grep -lsF $marks /proc/[0-9]*/environ); do
    pid=\${file#/proc/}
    pid=\${pid%/environ}
    case "$groups " in *" $pid "*) ;; *) kill "-$1" "-$pid" ;; esac
    [ "$1" = TERM ] || kill -KILL "$pid"
  done
  for group in $groups; do kill "-$1" "-$group"; done
}
signal TERM
sleep 1
signal KILL
for group in $groups; do
  eval "folder=\\$folder_$group"
  [ -z "$folder" ] || rm -rf -- "$folder"
done
`;

/** A program that reads the watchdog's lines, and cleans up when they end. */
export interface WatchdogProgram {
  file: string;
  args: string[];
  env: Record<string, string>;
}

/** The watchdog for systems with `sh` and process groups. */
export function posixWatchdog(host: Environment): WatchdogProgram {
  return {
    file: '/bin/sh',
    args: ['-c', SCRIPT, 'toolyard-watchdog'],
    env: { PATH: `/usr/bin:/bin:${host.PATH ?? ''}` },
  };
}

/** What a killed host would leave of one launch. */
export interface Watched {
  group: number;
  /** What its descendants are found by: on Linux a variable's value, on Windows the launch's time. */
  mark: string;
  folder: string | undefined;
}

/**
 * A process that ends the watched process groups, and removes their folders, if the host dies. It
 * runs only while there is something to watch, and needs no signal handler in the host.
 */
export class Watchdog {
  readonly #groups = new Map<number, string>();
  #child: ChildProcess | undefined;

  constructor(private readonly program: () => WatchdogProgram) {}

  /** `onFailure` hears if the process cannot be started. */
  watch({ group, mark, folder }: Watched, onFailure: (error: Error) => void): void {
    // A path with a line break would be read as a shorter one, which must not be removed.
    const line = `+ ${group} ${mark} ${folder?.includes('\n') ? '' : (folder ?? '')}\n`;
    this.#groups.set(group, line);
    if (this.#child) this.#child.stdin?.write(line);
    else this.#start(onFailure);
  }

  /** After the last group, resolves when the process has exited too. */
  async forget(group: number): Promise<void> {
    this.#groups.delete(group);
    const child = this.#child;
    if (!child) return;
    child.stdin?.write(`- ${group}\n`);
    if (this.#groups.size > 0) return;
    this.#child = undefined;
    child.ref();
    await new Promise((resolve) => {
      child.once('close', resolve);
      child.stdin?.end();
    });
  }

  #start(onFailure: (error: Error) => void): void {
    const { file, args, env } = this.program();
    const child = spawn(file, args, {
      cwd: '/',
      env,
      detached: true,
      windowsHide: true,
      stdio: ['pipe', 'ignore', 'ignore'],
    });
    this.#child = child;
    child.on('error', onFailure);
    child.on('close', () => {
      // The next `watch` starts another, and tells it of every group.
      if (this.#child === child) this.#child = undefined;
    });
    child.stdin?.on('error', onFailure);
    child.stdin?.write([...this.#groups.values()].join(''));
    child.unref();
  }
}
