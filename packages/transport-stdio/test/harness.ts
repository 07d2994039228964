import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { ExtensionManager, type JsonObject, type ManagerOptions } from '@toolyard/core';
import { onTestFinished } from 'vitest';
import { scratchFolder } from '../../../test-support/scratch.js';
import { isAlive, pidsIn } from '../../sdk/test/processes.js';
import { stdio } from '../src/index.js';

export const fixture = (name: string) => fileURLToPath(new URL(name, import.meta.url));

/** The config of a server with these faults, and the processes that it has started. */
export function faultyServer(faults: JsonObject = {}, fields: JsonObject = {}) {
  const pidFile = join(scratchFolder(), 'pids');
  const args = [fixture('faulty-server.mjs'), JSON.stringify({ ...faults, pidFile })];
  return {
    config: { type: 'stdio', name: 's', cmd: process.execPath, args, ...fields },
    started: () => pidsIn(pidFile),
    alive: () => pidsIn(pidFile).filter(isAlive),
  };
}

/** A manager that closes with the test, and what it has reported. */
export function openManager(options: ManagerOptions = {}) {
  const manager = new ExtensionManager({ transports: [stdio()], ...options });
  onTestFinished(() => manager.close());
  const logs: string[] = [];
  const warnings: string[] = [];
  manager.on('log', ({ logger, message }) => logs.push(`${logger}: ${message}`));
  manager.on('warning', ({ message }) => warnings.push(message));
  const text = async (...call: Parameters<ExtensionManager['callTool']>) =>
    (await manager.callTool(...call)).content[0]?.text ?? '';
  return {
    manager,
    logs,
    warnings,
    text,
    about: async () => JSON.parse(await text('s__about')),
    names: async () => (await manager.listTools()).map((tool) => tool.originalName),
  };
}

/** A manager with one faulty server, named `s`, that is ready. */
export async function start(faults?: JsonObject, fields?: JsonObject, options?: ManagerOptions) {
  const server = faultyServer(faults, fields);
  const opened = openManager(options);
  await opened.manager.addExtension(server.config);
  return { ...opened, ...server };
}
