import { messageOf, type Scope, ToolyardError } from '@toolyard/core';
import type { Toolyard } from 'toolyard';
import { HELLO } from '../gateway/client.js';
import type { Errand } from '../servers/user-session.js';
import type { User } from './user.js';

export const EVENTS = ['status', 'tools', 'log', 'call', 'warning', 'metric'] as const;

/** The text of a result, or why there is none. */
export type Outcome = { text: string } | { failure: string };

/** One way in to the manager. Its user judges everything that comes out of it. */
export interface Door {
  /** Names its conversation, if it has one. */
  readonly session?: string;
  list(): Promise<string[]>;
  call(name: string, errand: Errand): Promise<Outcome>;
  close(): Promise<unknown>;
}

/** The manager's own methods, or those of a scope. */
export function directDoor(user: User, manager: Toolyard | Scope): Door {
  const { caller } = user;
  const scope = 'session' in manager ? manager : undefined;
  const stops = EVENTS.map((name) =>
    manager.on(name, (event) => user.heard(name, Object(event)), { caller }),
  );
  return {
    session: scope?.session,
    async list() {
      const tools = await manager.listTools({ caller });
      user.saw('a list', tools);
      user.saw('the instructions', await manager.listInstructions({ caller }));
      user.saw('the status', manager.status({ caller }));
      return tools.map(({ name }) => name);
    },
    async call(name, errand) {
      try {
        const onLog = (entry: unknown): void => user.saw("a call's log", entry);
        const result = await manager.callTool(name, errand, { caller, onLog });
        user.saw('a result', result);
        return outcomeOf(result);
      } catch (error) {
        user.saw('an error', error);
        user.saw('the status', manager.status({ caller }));
        const code = error instanceof ToolyardError ? error.code : 'no code';
        return { failure: `${code}: ${messageOf(error)}` };
      }
    },
    async close() {
      if (scope) await scope.close();
      else for (const stop of stops) stop();
    },
  };
}

/** A session of the gateway, with its stream of notices. The bearer token is the user's number. */
export async function gatewayDoor(user: User, url: string): Promise<Door> {
  const headers: Record<string, string> = {
    authorization: `Bearer ${user.index}`,
    'content-type': 'application/json',
    accept: 'application/json, text/event-stream',
    // The gateway may close an idle connection just as it is used again.
    connection: 'close',
  };
  let lastId = 0;

  async function request(method: string, params: object) {
    const id = ++lastId;
    const body = JSON.stringify({ jsonrpc: '2.0', id, method, params });
    const response = await fetch(url, { method: 'POST', headers, body });
    headers['mcp-session-id'] ??= response.headers.get('mcp-session-id') ?? '';
    const text = await response.text();
    user.saw("the gateway's answer", text);
    const messages = (text.match(/\{.*/g) ?? []).map((line) => JSON.parse(line));
    return messages.find((message) => message.id === id && !message.method) ?? { error: text };
  }

  await request(HELLO.method, HELLO.params);
  await request('logging/setLevel', { level: 'debug' });
  const stream = await fetch(url, { headers });
  if (!stream.ok) throw new Error(`The gateway refused a stream with ${stream.status}.`);
  const notices = stream.text().then((text) => user.saw("the gateway's stream", text));
  return {
    session: headers['mcp-session-id'],
    list: async () =>
      (await request('tools/list', {})).result.tools.map(({ name }: { name: string }) => name),
    async call(name, errand) {
      const { result, error } = await request('tools/call', { name, arguments: errand });
      return result ? outcomeOf(result) : { failure: JSON.stringify(error) };
    },
    close: () =>
      Promise.all([notices, fetch(url, { method: 'DELETE', headers }).then((gone) => gone.text())]),
  };
}

function outcomeOf(result: { content: readonly object[]; isError?: boolean }): Outcome {
  const text = String(Object(result.content[0]).text);
  return result.isError ? { failure: JSON.stringify(result) } : { text };
}
