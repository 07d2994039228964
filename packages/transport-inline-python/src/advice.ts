import { CODE_FAILED } from './runner-source.js';

/** What to do about a container that cannot download packages. */
export const OFFLINE_ADVICE =
  'The container has no network, so Python, `mcp` and the `dependencies` must be in the image, or the container needs `network: true`.';

/** How uv says that it could not reach an index. */
export const DOWNLOAD_FAILED = /Failed to (fetch|download)|Request failed/;

/** What to do about a process that ended with this on its stderr, if that is known. */
export function adviceFor(stderr: string, offline: boolean): string | undefined {
  const missing = /^ModuleNotFoundError: No module named '([\w]+)'/m.exec(stderr)?.[1];
  if (missing) {
    return offline
      ? OFFLINE_ADVICE
      : `Add the package that provides "${missing}" to \`dependencies\`.`;
  }
  if (stderr.includes(CODE_FAILED)) return undefined;
  if (/No solution found/.test(stderr)) {
    return 'uv could not install the `dependencies`: check their names and versions.';
  }
  if (DOWNLOAD_FAILED.test(stderr)) {
    return 'uv could not download a package: check the network. In a container, dependencies must be in the image, or it needs `network`.';
  }
  if (/\buvx\b.*(not found|no such file)/i.test(stderr)) {
    return 'Install uv where it runs: see https://docs.astral.sh/uv/getting-started/installation/.';
  }
  return undefined;
}
