import { Client as Client2, type Transport } from '@modelcontextprotocol/client';
import { Client as Client1 } from '@modelcontextprotocol/sdk/client/index.js';
import type { ExtensionManager, JsonObject } from '@toolyard/core';
import { stringifyJson } from '@toolyard/core/json';
import { onTestFinished } from 'vitest';
import { mcpSchema, type Revision } from '../../../test-support/mcp-schemas.js';
import { type Era, entry, managerOf } from './gateways.js';

/** A manager whose extension `s` is `sloppy-server.mjs`, and a way to tell that what to say. */
export async function sloppyManager(era: Era = 'legacy') {
  const manager = await managerOf(entry(era, 'sloppy-server.mjs'));
  let round = 0;
  async function set(tools: unknown[], results: Record<string, unknown> = {}): Promise<void> {
    const answers = Object.entries(results).map(([method, value]) => [method, answerOf(value)]);
    const mark = { name: `round${++round}`, inputSchema: { type: 'object' } };
    await manager.callTool('s__set', {
      tools: [mark, ...tools],
      answers: Object.fromEntries(answers),
    });
    await untilListed(manager, `s__${mark.name}`);
  }
  return { manager, set };
}

async function untilListed(manager: ExtensionManager, name: string): Promise<void> {
  for (;;) {
    const changed = new Promise((resolve) => {
      const stop = manager.on('tools', () => resolve(stop()));
    });
    if ((await manager.listTools()).some((tool) => tool.name === name)) return;
    await changed;
  }
}

/** What the sloppy server answers with. Text is taken for the response's member as it stands. */
export function answerOf(result: unknown): string {
  return typeof result === 'string' ? result : `"result":${JSON.stringify(result)}`;
}

const checks = new Map<Revision, ReturnType<typeof mcpSchema>>();

/**
 * A stock client that asks for this revision. `faults` gets what the published schema has against each
 * message that it is sent, and each that the client itself could not take.
 */
export async function watchedClient(line: '1.x' | '2.x', revision: Revision, pipe: Transport) {
  const check = checks.get(revision) ?? mcpSchema(revision);
  checks.set(revision, check);
  const faults: string[] = [];
  const received: string[] = [];
  const methods = new Map<unknown, string>();
  const send = pipe.send.bind(pipe);
  pipe.send = (message, options) => {
    if ('method' in message && 'id' in message) methods.set(message.id, message.method);
    if (!('method' in message) || message.method !== 'initialize') return send(message, options);
    return send({ ...message, params: { ...message.params, protocolVersion: revision } }, options);
  };
  const info = { name: 'test', version: '1.0.0' };
  const mode = revision === '2026-07-28' ? { pin: revision } : 'legacy';
  const client =
    line === '1.x' ? new Client1(info) : new Client2(info, { versionNegotiation: { mode } });
  await client.connect(pipe);
  onTestFinished(() => client.close());
  client.onerror = ({ message }) => {
    // Both lines handle a notice later than an answer that arrives with it.
    if (!message.includes('unknown token')) faults.push(message);
  };
  const deliver = pipe.onmessage;
  pipe.onmessage = (message, extra) => {
    received.push(stringifyJson(message));
    faults.push(...check(message, methods.get('id' in message && message.id)));
    deliver?.(message, extra);
  };

  /** Has the sloppy server answer a call with this. */
  function say(result: unknown, tool = 'say', notices: unknown[] = []): Promise<JsonObject> {
    const _meta = revision === '2026-07-28' ? { 'io.modelcontextprotocol/logLevel': 'debug' } : {};
    const params = { name: `s__${tool}`, arguments: { answer: answerOf(result), notices }, _meta };
    const options = { onprogress() {} };
    return client instanceof Client1
      ? client.callTool(params, undefined, options)
      : client.callTool(params, options);
  }
  return { client, revision, say, faults, received };
}
