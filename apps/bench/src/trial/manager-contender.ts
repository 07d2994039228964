import type { ExtensionManager } from '@toolyard/core';
import type { Contender, ServerSpec } from './contender.js';

/** The servers as the `extensions` of a Toolyard config. */
export function stdioEntries(servers: readonly ServerSpec[]) {
  return Object.fromEntries(
    servers.map(({ name, command, args }) => [name, { type: 'stdio', name, cmd: command, args }]),
  );
}

/** A manager as a contender. */
export function managerContender(manager: ExtensionManager): Contender {
  return {
    list: () => manager.listTools(),
    async tool(server, name) {
      const tool = `${server}__${name}`;
      return (args) => manager.callTool(tool, args);
    },
    close: () => manager.close(),
  };
}
