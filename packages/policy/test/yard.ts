import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import {
  type CallContext,
  ExtensionManager,
  type JsonObject,
  type ManagerOptions,
  type Tool,
  type ToolResult,
  type Transport,
} from '@toolyard/core';
import { stdio } from '@toolyard/transport-stdio';
import { onTestFinished } from 'vitest';
import { z } from 'zod';
import { scratchFolder } from '../../../test-support/scratch.js';

type Run = (args: JsonObject, call: CallContext) => ToolResult | Promise<ToolResult>;
type Tools = Record<string, Run | (Partial<Tool> & { run: Run })>;

export const text = (value: string): ToolResult => ({ content: [{ type: 'text', text: value }] });

/** A manager with these in-process extensions, closed with the test. */
export async function yard(options: ManagerOptions, extensions: Record<string, Tools> = {}) {
  const local: Transport = {
    apiVersion: 1,
    type: 'local',
    config: z.object({}),
    async connect({ name }) {
      const tools = Object.entries(extensions[name] ?? {}).map(([name, tool]) => ({
        name,
        inputSchema: { type: 'object' },
        ...(typeof tool === 'function' ? { run: tool } : tool),
      }));
      return {
        listTools: async () => tools.map(({ run, ...tool }) => tool),
        callTool: async (name, args, call) =>
          tools.find((tool) => tool.name === name)?.run(args, call) ?? text('no such tool'),
        close: async () => {},
      };
    },
  };
  const transports = [local, stdio()];
  const manager = new ExtensionManager({ transports, restart: { delayMs: 1 }, ...options });
  onTestFinished(() => manager.close());
  const warnings: string[] = [];
  manager.on('warning', ({ message }) => void warnings.push(message));
  for (const name of Object.keys(extensions)) await manager.addExtension({ type: 'local', name });
  return { manager, warnings };
}

/** Adds a flaky server in a process of its own. The function that it gives counts its tools' runs. */
export async function addFlaky(manager: ExtensionManager, name: string, fields: JsonObject = {}) {
  const journal = join(scratchFolder(), 'journal');
  const args = [fileURLToPath(new URL('./flaky-server.mjs', import.meta.url)), journal];
  await manager.addExtension({ type: 'stdio', name, cmd: process.execPath, args, ...fields });
  return () => (existsSync(journal) ? readFileSync(journal, 'utf8').trim().split('\n').length : 0);
}

/** A tool whose calls stay running until it is opened. */
export function gate() {
  let open = () => {};
  const opened = new Promise<void>((resolve) => {
    open = resolve;
  });
  const state = {
    running: 0,
    peak: 0,
    open,
    async run() {
      state.peak = Math.max(state.peak, ++state.running);
      await opened;
      state.running--;
      return text('through');
    },
  };
  return state;
}

/** `ok`, or the code with which the call was rejected. */
export const outcome = (call: Promise<unknown>): Promise<string> =>
  call.then(
    () => 'ok',
    (error) => error.code,
  );

/** A value that an earlier release stored. */
export function storedSample(name: string): { key: string; value: JsonObject } {
  return JSON.parse(readFileSync(new URL(`./stored/${name}`, import.meta.url), 'utf8'));
}
