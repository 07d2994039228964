import { ToolyardError } from '@toolyard/core';
import { lazyImport } from '@toolyard/sdk';

const loadHostRule = lazyImport(() => import('./network/host-rule.js'));

/** Says what is wrong with each malformed item of a `network` list. One with a variable is passed over. */
export async function checkNetworkHosts(hosts: readonly string[]): Promise<string[]> {
  const { parseHostRule } = await loadHostRule();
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
