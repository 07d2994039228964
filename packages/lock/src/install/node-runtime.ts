import { realpathSync } from 'node:fs';
import { delimiter, dirname, isAbsolute } from 'node:path';
import { installFailure, withInstaller } from './installer.js';
import { type LockedLaunch, locate } from './locked-launch.js';

const PROBE =
  '[process.execPath, process.versions.node, process.versions.modules, process.arch].join(os.EOL)';

/** The Node with which the runner would have started a server. */
export interface NodeRuntime {
  executable: string;
  version: string;
  /** What native code must be built for. */
  abi: string;
  /** The launch's folder. */
  cwd: string;
  /** The PATH that the runner would have had. */
  path: string;
}

/** Finds the `node` on the launch's PATH. It is asked about itself only if it is not this process's. */
export async function findNode(locked: LockedLaunch): Promise<NodeRuntime> {
  const { spec, context, launch, searchPaths } = locked;
  const env = { ...spec.env };
  // A runner that is named by its path, as under nvm, may have the only Node beside it.
  if (isAbsolute(launch.tool)) {
    const inherited = spec.env.PATH ?? process.env.PATH ?? [];
    env.PATH = [inherited, dirname(launch.tool)].flat().join(delimiter);
  }
  const found = locate(locked, 'node', env);
  const place = { cwd: found.cwd, path: found.env.PATH };
  const { execPath, versions, arch } = process;
  if (realpathSync(found.file) === execPath && !versions.electron && !versions.bun) {
    const abi = `${versions.modules} ${arch}`;
    return { ...place, executable: execPath, version: versions.node, abi };
  }
  // A version manager's shim chooses by the folder, so the answer is not kept.
  const { ok, stdout, stderr } = await withInstaller(
    { launch: { ...launch, settings: {} }, searchPaths },
    { cwd: found.cwd, env: { PATH: place.path }, signal: context.signal },
    ({ run }) => run(['-p', PROBE], { tool: found.file }),
  );
  const [executable, version, ...abi] = stdout.trim().split(/\r?\n/).slice(-4);
  if (!ok || !executable || !version || abi.length < 2)
    throw installFailure(`${found.file} did not say which Node it is.`, stderr);
  return { ...place, executable, version, abi: abi.join(' ') };
}
