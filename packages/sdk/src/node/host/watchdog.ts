import { type ChildProcess, spawn } from 'node:child_process';

// Reads "+ GROUP FOLDER" and "- GROUP" lines. Its input ends when the host does, however that is.
const SCRIPT = `
trap '' HUP INT
groups=
while read -r change group folder; do
  if [ "$change" = + ]; then
    groups="$groups $group"
    eval "folder_$group=\\$folder"
  else
    kept=
    for other in $groups; do [ "$other" = "$group" ] || kept="$kept $other"; done
    groups=$kept
    unset "folder_$group"
  fi
done
[ -n "$groups" ] || exit 0
for group in $groups; do kill -TERM "-$group"; done
sleep 1
for group in $groups; do
  kill -KILL "-$group"
  eval "folder=\\$folder_$group"
  [ -z "$folder" ] || rm -rf -- "$folder"
done
`;

/**
 * A shell that ends the watched process groups, and removes their folders, if the host dies. It
 * runs only while there is something to watch, and needs no signal handler in the host.
 */
export class Watchdog {
  readonly #groups = new Map<number, string>();
  #shell: ChildProcess | undefined;

  /** `onFailure` hears if the shell cannot be started. */
  watch(group: number, folder: string | undefined, onFailure: (error: Error) => void): void {
    // A path with a line break would be read as a shorter one, which must not be removed.
    const line = `+ ${group} ${folder?.includes('\n') ? '' : (folder ?? '')}\n`;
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
