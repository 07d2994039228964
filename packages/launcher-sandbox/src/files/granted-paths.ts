import { resolve } from 'node:path';
import { type SandboxConfig, ToolyardError } from '@toolyard/core';
import { expandHome } from '@toolyard/sdk/node';
import { contains, type Traced, trace } from './trace.js';

/** A path of `read` or `write`. */
export interface Grant extends Traced {
  access: 'read' | 'write';
  written: string;
}

/** Finds the paths of `read` and `write`, in that order, and refuses those that cannot be given. */
export function grantedPaths(sandbox: SandboxConfig, workingDirectory: string): Grant[] {
  const grants = (['read', 'write'] as const).flatMap((access) =>
    (sandbox[access] ?? []).map((written): Grant => {
      const grant = { access, written };
      if (written.includes('\0')) throw refusal(grant, 'holds a NUL character. Remove it');
      const path = resolve(workingDirectory, expandHome(written));
      const found = trace(path);
      if (!found) {
        const fix = /[*?]/.test(path)
          ? 'Name the folder: patterns are not expanded'
          : 'Create it, or correct the path';
        const where = path === written ? '' : ` at ${path}`;
        throw refusal(grant, `was not found${where}, or may not be entered. ${fix}`);
      }
      if (/^\/(?:proc(?:\/|$)|dev(?!\/shm\/)(?:\/|$))/.test(found.real))
        throw refusal(
          grant,
          'cannot be given: a sandbox has a /proc and a /dev of its own. Remove it',
        );
      return { ...found, ...grant };
    }),
  );
  for (const grant of grants) refusePlantedLink(grant, grants);
  return grants;
}

/** In an earlier run the server may have put the link there, to be shown what it points at. */
function refusePlantedLink(grant: Grant, grants: readonly Grant[]): void {
  const writableLink = ({ links }: Grant) =>
    links.find(({ path }) =>
      grants.some(({ access, real }) => access === 'write' && contains(real, path)),
    );
  const link = writableLink(grant);
  const covers = (other: Grant) =>
    contains(other.real, grant.real) &&
    (other.access === 'write' || grant.access === 'read') &&
    !writableLink(other);
  if (!link || grants.some(covers)) return;
  throw refusal(
    grant,
    `leads through the link ${link.path}, which the server can change. If ${grant.real} is meant, name that instead`,
  );
}

export function refusal(
  { access, written }: Pick<Grant, 'access' | 'written'>,
  problem: string,
): ToolyardError {
  const message = `The path ${JSON.stringify(written)} in "sandbox.${access}" ${problem}.`;
  return new ToolyardError('CONFIG_INVALID', message);
}
