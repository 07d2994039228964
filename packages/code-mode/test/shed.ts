import {
  type CallContext,
  type CallOptions,
  ExtensionManager,
  type JsonObject,
  type ManagerOptions,
  type ToolResult,
  ToolyardError,
  type Transport,
} from '@toolyard/core';
import { parseJson, stringifyJson } from '@toolyard/core/json';
import { onTestFinished } from 'vitest';
import { z } from 'zod';
import { type CodeModeOptions, codeMode, type ScriptCall } from '../src/index.js';

export const PIXEL =
  'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==';

export function textOf({ content }: ToolResult): string {
  return content.flatMap(({ text }) => text ?? []).join('\n');
}

/** Code mode over a manager that ends with the test, whose one extension is `shed`. */
export async function shed(settings: CodeModeOptions = {}, parts: ManagerOptions = {}) {
  /** The arguments that reached each tool, as JSON. */
  const received: string[] = [];
  /** The calls of `hold`, which answer when they are released. */
  const held: { call: CallContext; args: JsonObject; release(): void }[] = [];
  const heard: ScriptCall[] = [];
  type Answer = (args: JsonObject, call: CallContext) => ToolResult | Promise<ToolResult>;
  const answers: Record<string, Answer> = {
    echo: (args) => ({ content: [], structuredContent: args }),
    whoami: (_, { caller, session, relay }) => ({
      content: [],
      structuredContent: { id: caller?.id, session, relay },
    }),
    raw: ({ json }) => ({
      content: [{ type: 'text', text: `${json}` }],
      structuredContent: parseJson(`${json}`),
    }),
    long: ({ chars }) => ({ content: [{ type: 'text', text: 'x'.repeat(Number(chars)) }] }),
    photo: () => ({ content: [{ type: 'image', data: PIXEL, mimeType: 'image/png' }] }),
    fail: () => ({ content: [{ type: 'text', text: 'No such crate.' }], isError: true }),
    lose: () => Promise.reject(new ToolyardError('OUTCOME_UNKNOWN', 'The server went away.')),
    hold: (args, call) =>
      new Promise((resolve) => held.push({ call, args, release: () => resolve({ content: [] }) })),
    button: () => ({ content: [] }),
  };
  const tools = Object.keys(answers).map((name) => ({
    name,
    description: `Does ${name}.`,
    inputSchema: { type: 'object', properties: { n: { type: 'number' } } },
    ...(name === 'button' && { _meta: { ui: { visibility: ['app'] } } }),
  }));
  const transport: Transport = {
    apiVersion: 1,
    type: 'shed',
    config: z.object({}),
    connect: async () => ({
      listTools: async () => tools,
      async callTool(name, args, call) {
        received.push(`${name} ${stringifyJson(args)}`);
        return (await answers[name]?.(args, call)) ?? { content: [] };
      },
      close: async () => {},
    }),
  };
  const manager = new ExtensionManager({ ...parts, transports: [transport] });
  onTestFinished(() => manager.close());
  await manager.addExtension({ type: 'shed', name: 'shed' });
  const mode = codeMode(manager, { onCall: (call) => heard.push(call), ...settings });
  const run = (code: string, options?: CallOptions) => mode.callTool('run_code', { code }, options);
  return { manager, mode, run, received, held, heard };
}
