import { ToolyardError } from '@toolyard/core';

/** Says what is wrong with each malformed item of a `network` list. One with a variable is passed over. */
export async function checkNetworkHosts(hosts: readonly string[]): Promise<string[]> {
  const { parseHostRule } = await import('./network/host-rule.js');
  return hosts.flatMap((host, index) => {
    try {
      if (!host.includes('$')) parseHostRule(host, index);
      return [];
    } catch (error) {
      if (error instanceof ToolyardError) return error.message;
      throw error;
    }
  });
}
