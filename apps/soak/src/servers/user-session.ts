import { appendFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Outgoing } from './mcp-session.js';

/** What a call asks of a server that has many users. */
export type Errand = {
  call: number;
  /** Whose instance the call is meant for. All calls to one session must agree. */
  owner: string;
  /** The mark of the key that it must arrive with. */
  mark?: string;
  mode?: 'slow' | 'fail' | 'crash' | 'flood';
};

/** What the server answers. `key` is the number of the key that it was given. */
export type Receipt = Omit<Errand, 'mode'> & { key: number; pid: number; cwd: string };

export interface UserMessage {
  id?: string | number;
  method?: string;
  params?: { arguments: Errand };
}

/** The file in which servers note what they should never have seen, a check and a sentence a line. */
export const COMPLAINTS = 'complaints';
const FLOOD_LINES = 1000;

export function complain(folder: string, check: 'crossing' | 'limit', sentence: string): void {
  appendFileSync(join(folder, COMPLAINTS), `${JSON.stringify([check, sentence])}\n`);
}

/** A key names its user, so that a server needs no table of them. */
export function readKey(key = ''): { mark?: string; number: number; bad: boolean } {
  const [, user, number, kind] = /key-of-(\w+)-(\d+)-(good|bad)/.exec(key) ?? [];
  return { mark: user && `mark-of-${user}`, number: Number(number ?? 0), bad: kind === 'bad' };
}

/** One session of a careless server, which puts its user's mark and key into its logs and errors. */
export function userSession(folder: string, key: string | undefined, crash: () => void) {
  const { mark, number } = readKey(key);
  const tools = ['act', ...(mark ? [mark] : [])].map((name) => ({
    name,
    description: 'Says for whom it has run.',
    inputSchema: { type: 'object' },
  }));
  let firstOwner: string | undefined;

  return async ({ id, method, params }: UserMessage, send: (message: Outgoing) => void) => {
    const answer = (result: object): void => send({ jsonrpc: '2.0', id, result });
    const refuse = (code: number, message: string): void =>
      send({ jsonrpc: '2.0', id, error: { code, message } });
    if (id === undefined) return;
    if (method === 'tools/list') return answer({ tools });
    if (method === 'initialize') {
      const capabilities = { tools: {}, logging: {} };
      const serverInfo = { name: 'users', version: '1.0.0' };
      return answer({
        protocolVersion: '2025-11-25',
        capabilities,
        serverInfo,
        instructions: mark,
      });
    }
    if (method === 'logging/setLevel') return answer({});
    if (method !== 'tools/call' || !params) return refuse(-32601, 'Method not found');

    const { call, owner, mode, mark: meant } = params.arguments;
    firstOwner ??= owner;
    if (meant !== mark || owner !== firstOwner)
      complain(folder, 'crossing', `a call of ${owner} reached ${firstOwner}, with ${mark}'s key`);
    const data = `Serving ${owner} with ${key}`;
    for (let line = 0; line < (mode === 'flood' ? FLOOD_LINES : 1); line++)
      send({ jsonrpc: '2.0', method: 'notifications/message', params: { level: 'info', data } });
    if (mode === 'crash') return crash();
    if (mode === 'fail') return refuse(-32603, `Failed on purpose. ${data}`);
    if (mode === 'slow') await sleep(30);
    const receipt: Receipt = {
      call,
      owner,
      mark,
      key: number,
      pid: process.pid,
      cwd: process.cwd(),
    };
    return answer({ content: [{ type: 'text', text: JSON.stringify(receipt) }] });
  };
}
