import { readFile } from 'node:fs/promises';
import { isDeepStrictEqual } from 'node:util';
import { decodeText } from '@toolyard/sdk/text';
import * as z from 'zod';
import type { Desktop } from '../clients/clients.js';
import { type ClientServers, readClientFile } from '../clients/read-client-file.js';
import type { Source } from './sources.js';

const projectsSchema = z.object({
  projects: z.record(z.string(), z.object({ disabledMcpServers: z.array(z.string()).catch([]) })),
});

/** Splits Claude Code's file into the user's servers and those that it keeps for this folder alone. */
export async function splitClaudeFile(
  source: Source,
  user: ClientServers,
  desktop: Desktop,
): Promise<{ user: ClientServers; project: ClientServers }> {
  const here = await readClientFile({ ...source, scope: 'project' }, desktop);
  const entries = here.entries.filter(
    (entry) =>
      !user.left.some(({ name }) => name === entry.name) &&
      !user.entries.some((own) => isDeepStrictEqual({ ...own, enabled: entry.enabled }, entry)),
  );
  const left = here.left.filter(({ name }) => !user.left.some((it) => it.name === name));
  const warnings = [
    ...user.warnings.filter(({ name }) => name !== undefined),
    ...here.warnings.filter(({ name }) => name === undefined),
    ...(await disabledInProjects(source.path, user)),
  ];
  const own = here.warnings.filter(({ name }) => entries.some((entry) => entry.name === name));
  return { user: { ...user, warnings }, project: { entries, left, gateways: [], warnings: own } };
}

async function disabledInProjects(path: string, { entries }: ClientServers) {
  let root: unknown;
  try {
    root = JSON.parse(decodeText(await readFile(path), { fallback: 'windows-1252' }).text);
  } catch (error) {
    // Claude Code writes plain JSON, so it would not read these settings either.
    if (!(error instanceof SyntaxError)) throw error;
  }
  const projects = Object.entries(projectsSchema.safeParse(root).data?.projects ?? {});
  return entries.flatMap(({ name }) => {
    const [first, ...more] = projects.filter(([, it]) => it.disabledMcpServers.includes(name));
    if (!first) return [];
    const where = `${first[0]}${more.length > 0 ? ` and ${more.length} more` : ''}`;
    const message = `Claude Code has "${name}" disabled in the project ${where}. The gateway offers it in every project.`;
    return { name, message };
  });
}
