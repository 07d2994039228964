import { dirname, join } from 'node:path';
import { parseConfig } from '@toolyard/config';
import { MemberEditor, TextFile } from '@toolyard/config/edit';
import { isJsonObject } from '@toolyard/core';
import { hasCode } from '@toolyard/sdk/node';
import type { ClientFile } from '../clients/client-files.js';
import type { Desktop } from '../clients/clients.js';
import { cannotEdit } from './client-file.js';

const ALLOW_LISTS = ['mcp.allowed', 'allowMCPServers', 'allowedMcpServers'];
/** Where clients name a server, or its tools, outside its entry. A `*` is any key. */
const RULES = [
  'permissions',
  'permission',
  'tools',
  'excludeTools',
  'agent.profiles',
  'agent.tool_permissions',
  'agent.*.tools',
  'agent.*.permission',
  'projects.*.disabledMcpServers',
  'user',
];

/** Which servers a client may run is the user's decision, so a list that bars the gateway stays as it is. */
export function refuseIfBarred(file: ClientFile, data: object, name: string): void {
  const { extensions } = parseConfig(data, { file: file.path });
  if (extensions.find((it) => it.name === name)?.enabled !== false) return;
  const allowing = ALLOW_LISTS.find((path) =>
    valuesAt(data, path).some((list) => !JSON.stringify(list).includes(`"${name}"`)),
  );
  const fix = allowing
    ? `Add "${name}" to "${allowing}"`
    : `Take "${name}" out of the list that switches it off`;
  throw cannotEdit(
    file.path,
    `Its rules would keep ${file.client.title} from starting the gateway. ${fix}, and run this command again.`,
  );
}

/** A warning for each of the client's rules that names a server which is now behind the gateway. */
export async function outdatedRules(
  { client, path }: ClientFile,
  data: unknown,
  taken: readonly string[],
  { environment, home }: Desktop,
): Promise<string[]> {
  const beside = {
    'claude-code': join(environment.CLAUDE_CONFIG_DIR || join(home, '.claude'), 'settings.json'),
    goose: join(dirname(path), 'permission.yaml'),
  }[String(client.name)];
  const sources = new Map([[path, data]]);
  if (beside && taken.length > 0) sources.set(beside, await dataIfReadable(beside));
  return [...sources].flatMap(([file, root]) =>
    RULES.flatMap((rule) => {
      const text = JSON.stringify(valuesAt(root, rule));
      const named = taken.filter((name) => mentions(text, name));
      if (named.length === 0) return [];
      return `"${rule}" in ${file} has rules for ${named.join(', ')}, which ${client.title} no longer sees under that name. Rewrite them for the gateway's tools, or use "excluded_tools" or "guards" in Toolyard's config.`;
    }),
  );
}

/** As `NAME`, `NAME_tool`, `mcp__NAME__tool` or `mcp:NAME:tool`. */
function mentions(text: string, name: string): boolean {
  const spellings = [name, name.replace(/[^\w-]/g, '_')];
  return ['"', '"mcp__', '"mcp_', '"mcp:'].some((start) =>
    spellings.some((it) => [...'"_*:'].some((end) => text.includes(start + it + end))),
  );
}

function valuesAt(data: unknown, path: string): unknown[] {
  return path
    .split('.')
    .reduce(
      (found, key) =>
        found
          .filter(isJsonObject)
          .flatMap((map) => (key === '*' ? Object.values(map) : [map[key]])),
      [data],
    )
    .filter((value) => value !== undefined);
}

async function dataIfReadable(path: string): Promise<unknown> {
  try {
    return new MemberEditor(path).get((await TextFile.open(path)).text);
  } catch (error) {
    // It is only looked at for a warning.
    if (hasCode(error, 'CONFIG_INVALID')) return undefined;
    throw error;
  }
}
