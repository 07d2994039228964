import { type ChildProcess, spawn } from 'node:child_process';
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

/** What a killed host would leave of one launch. */
export interface Watched {
  group: number;
  /** The value of the variable by which, on Linux, descendants outside the group are found. */
  mark: string;
  folder: string | undefined;
}

/**
 * A shell that ends the watched process groups, and removes their folders, if the host dies. It
 * runs only while there is something to watch, and needs no signal handler in the host.
 */
export class Watchdog {
  readonly #groups = new Map<number, string>();
  #shell: ChildProcess | undefined;

  /** `onFailure` hears if the shell cannot be started. */
  watch({ group, mark, folder }: Watched, onFailure: (error: Error) => void): void {
    // A path with a line break would be read as a shorter one, which must not be removed.
    const line = `+ ${group} ${mark} ${folder?.includes('\n') ? '' : (folder ?? '')}\n`;
    this.#groups.set(group, line);
    if (this.#shell) this.#shell.stdin?.write(line);
    else this.#start(onFailure);
  }

  /** After the last group, resolves when the shell has exited too. */
  async forget(group: number): Promise<void> {
    this.#groups.delete(group);
    const shell = this.#shell;
    if (!shell) return;
    shell.stdin?.write(`- ${group}\n`);
    if (this.#groups.size > 0) return;
    this.#shell = undefined;
    shell.ref();
    await new Promise((resolve) => {
      shell.once('close', resolve);
      shell.stdin?.end();
    });
  }

  #start(onFailure: (error: Error) => void): void {
    const shell = spawn('/bin/sh', ['-c', SCRIPT, 'toolyard-watchdog'], {
      cwd: '/',
      env: { PATH: `/usr/bin:/bin:${process.env.PATH ?? ''}` },
      detached: true,
      stdio: ['pipe', 'ignore', 'ignore'],
    });
    this.#shell = shell;
    shell.on('error', onFailure);
    shell.on('close', () => {
      // The next `watch` starts another, and tells it of every group.
      if (this.#shell === shell) this.#shell = undefined;
    });
    shell.stdin?.on('error', onFailure);
    shell.stdin?.write([...this.#groups.values()].join(''));
    shell.unref();
  }
}
