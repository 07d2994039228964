import { execFile } from 'node:child_process';
import { isAbsolute, join } from 'node:path';
import { messageOf, ToolyardError } from '@toolyard/core';
import { trace } from './files/trace.js';
import type { SandboxLauncherOptions } from './options.js';
import { isKnownProcessor } from './system-calls.js';

/** Whether this machine can confine a process. */
export type SandboxAvailability =
  | { available: true /** Such as `bubblewrap 0.11.0`. */; version: string }
  | { available: false /** Why not, and the fix. */; reason: string };

const OTHERWISE =
  'give the extension a "container" instead, or "sandbox: false" to run it unconfined';
const PROBE_LIMIT_MS = 10_000;

/** The options that take from a process all but its files and the network. */
export const ISOLATION = [
  ...['--unshare-user', '--unshare-pid', '--unshare-ipc', '--unshare-uts', '--unshare-cgroup-try'],
  ...['--cap-drop', 'ALL'],
];

/** The path of `bwrap`. Throws where it is plain, without running anything, that there is no sandbox. */
export function findBubblewrap({ bubblewrap }: SandboxLauncherOptions): string {
  if (process.platform !== 'linux' || !isKnownProcessor()) {
    const machine = `${process.platform} on ${process.arch}`;
    throw unavailable(
      `A sandbox needs Linux on x64 or arm64, and this is ${machine}. Here, ${OTHERWISE}.`,
    );
  }
  // Its `spawn` fails with EBADF at the descriptors that bubblewrap is given, once a socket is open.
  if (process.versions.deno)
    throw unavailable(`A sandbox cannot be made on Deno. Run Toolyard on Node, or ${OTHERWISE}.`);
  // The system's comes first, since a server may be allowed to write to a folder on the PATH.
  const folders = ['/usr/bin', '/usr/local/bin', '/bin', ...(process.env.PATH ?? '').split(':')];
  const candidates = bubblewrap ? [bubblewrap] : folders.map((folder) => join(folder, 'bwrap'));
  const found = candidates.find((path) => isAbsolute(path) && trace(path)?.stats.isFile());
  if (found) return found;
  throw unavailable(
    `A sandbox needs bubblewrap, and ${bubblewrap ?? 'bwrap'} was not found. Install it, as with ` +
      `\`sudo apt install bubblewrap\` or \`sudo dnf install bubblewrap\`. Otherwise, ${OTHERWISE}.`,
  );
}

/** Why bubblewrap made no sandbox, if this output of its says that the system allows none. */
export function whyNoSandbox(output: string): string | undefined {
  const refused =
    /^bwrap: (.*(?:namespace|[ug]id map|RTM_NEW(?:ADDR|LINK)|make \/ slave|pivot_root|mount (?:new )?proc|SECCOMP).*?)\.?$/im;
  const said = refused.exec(output)?.[1];
  if (said === undefined) return undefined;
  return (
    `A sandbox needs user namespaces, which this system does not allow (bubblewrap: ${said}). ` +
    'On Ubuntu, give bwrap an AppArmor profile that allows "userns". Elsewhere, set the sysctls ' +
    'user.max_user_namespaces above 0 and kernel.unprivileged_userns_clone to 1. Inside a container, ' +
    `its engine has to allow them. Otherwise, ${OTHERWISE}.`
  );
}

/** Finds out whether processes can be confined here, by making one sandbox. */
export async function sandboxAvailability(
  options: Pick<SandboxLauncherOptions, 'bubblewrap'> = {},
): Promise<SandboxAvailability> {
  try {
    const file = findBubblewrap(options);
    const mounts = ['--ro-bind', '/', '/', '--proc', '/proc', '--dev', '/dev'];
    const args = [...ISOLATION, '--unshare-net', ...mounts, '--', file, '--version'];
    const version = await new Promise<string>((resolve, reject) => {
      execFile(
        file,
        args,
        { env: {}, cwd: '/', timeout: PROBE_LIMIT_MS },
        (error, stdout, stderr) => {
          if (!error) return resolve(stdout.trim());
          const failure = `${file} failed: ${stderr.trim() || (error.signal ?? error.code)}`;
          reject(new Error(whyNoSandbox(stderr) ?? failure));
        },
      );
    });
    return { available: true, version };
  } catch (error) {
    return { available: false, reason: messageOf(error) };
  }
}

function unavailable(message: string): ToolyardError {
  return new ToolyardError('CONFIG_INVALID', message);
}
