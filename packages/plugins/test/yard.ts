import { mkdirSync, writeFileSync } from 'node:fs';
import { createServer, type RequestListener } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import {
  type CallOptions,
  ExtensionManager,
  type JsonObject,
  type LogEntry,
  type ManagerOptions,
} from '@toolyard/core';
import { createPolicy } from '@toolyard/policy';
import { onTestFinished } from 'vitest';
import { loadPlugins, type PluginHostOptions } from '../src/index.js';

export function manifestOf(fields: JsonObject = {}): JsonObject {
  return {
    name: 'demo.echo',
    version: '1.0.0',
    description: 'For a test.',
    run: { module: './index.mjs' },
    ...fields,
  };
}

/** The code of a plugin that answers with its version. */
export const SAYS_VERSION =
  'export default async (args, { plugin }) => ({ version: plugin.version });';

export function writePlugin(
  root: string,
  name: string,
  fields: JsonObject = {},
  code = SAYS_VERSION,
): string {
  const folder = join(root, name);
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, 'index.mjs'), code);
  writeFileSync(join(folder, 'plugin.json'), JSON.stringify(manifestOf(fields), null, 2));
  return folder;
}

interface YardOptions extends PluginHostOptions {
  manager?: ManagerOptions;
  policy?: unknown;
  lazy?: boolean;
}

/** A manager with plugins and the default policy, which ends with the test. */
export async function openYard(section: unknown, options: YardOptions = {}) {
  const policy = createPolicy(options.policy);
  const plugins = await loadPlugins(section, { ...options, rollouts: policy.rollouts });
  const manager = new ExtensionManager({
    ...options.manager,
    transports: [plugins.transport, ...(options.manager?.transports ?? [])],
    middleware: [plugins.middleware, ...policy.middleware],
  });
  onTestFinished(() => manager.close());
  const warnings: string[] = [];
  const logs: LogEntry[] = [];
  manager.on('warning', ({ message }) => warnings.push(message));
  manager.on('log', (entry) => logs.push(entry));
  void plugins.start({ lazy: options.lazy });
  await manager.ready();
  return {
    manager,
    plugins,
    warnings,
    logs,
    rollouts: policy.rollouts,
    names: async (caller?: CallOptions['caller']) =>
      (await manager.listTools({ caller })).map(({ name }) => name),
    states: (name = 'demo.echo') =>
      plugins
        .status()
        .plugins.find((one) => one.name === name)
        ?.versions.map(({ version, state }) => `${version} ${state}`),
    async value(
      tool = 'demo__echo',
      args: JsonObject = {},
      callOptions?: CallOptions,
    ): Promise<JsonObject> {
      const result = await manager.callTool(tool, args, callOptions);
      if (result.isError) throw new Error(result.content[0]?.text);
      return Object(result.structuredContent);
    },
  };
}

/** An HTTP server on loopback, which ends with the test. */
export async function serve(listener: RequestListener) {
  const server = createServer(listener);
  const stop = () => new Promise((resolve) => server.close(resolve).closeAllConnections());
  await new Promise<void>((resolve) => server.listen(0, '127.0.0.1', resolve));
  onTestFinished(async () => void (await stop()));
  return { server, stop, url: `http://127.0.0.1:${(server.address() as AddressInfo).port}` };
}

export function isRunning(pid: unknown): boolean {
  try {
    return process.kill(Number(pid), 0);
  } catch {
    return false;
  }
}
