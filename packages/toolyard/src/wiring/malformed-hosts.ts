import type { Config, Problem } from '@toolyard/config';

/** The items of a sandbox's `network` for which its start would be refused. */
export async function malformedHosts({ extensions, sections }: Config): Promise<Problem[]> {
  const problems: Problem[] = [];
  for (const { name, sandbox } of [{ name: undefined, sandbox: sections.sandbox }, ...extensions]) {
    const { network }: { network?: unknown } = Object(sandbox);
    if (!Array.isArray(network)) continue;
    const { checkNetworkHosts } = await import('@toolyard/launcher-sandbox');
    for (const text of await checkNetworkHosts(network.map(String))) {
      const message = name === undefined ? text : `extension "${name}": ${text}`;
      problems.push({ severity: 'error', message, ...(name && { extension: name }) });
    }
  }
  return problems;
}
