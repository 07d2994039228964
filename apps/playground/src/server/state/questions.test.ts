import { expect, test } from 'vitest';
import { Masker } from '../secrets/masker.js';
import { Questions } from './questions.js';

const CALLERS = [undefined, { id: 'alice', tenant: 'acme' }, { id: 'bob', tenant: 'acme' }];
const [host, alice, bob] = CALLERS;

/** Who sees a question that names no call, with these callers' calls running and cancelled. */
async function whoIsAsked({ running, cancelled = [], owner }) {
  const questions = new Questions(new Masker());
  const call = (caller, next) =>
    questions.watch({ id: crypto.randomUUID(), tool: { extension: 'desk' }, owner, caller }, next);
  for (const caller of cancelled) {
    await expect(call(caller, () => Promise.reject(new Error('Cancelled')))).rejects.toThrow();
  }
  for (const caller of running) void call(caller, () => new Promise(() => {}));
  void questions.elicit({ message: 'Go on?' }, { extension: 'desk', owner });
  return CALLERS.filter((caller) => questions.list({ caller, session: 'one' }).length > 0);
}

test.for([
  ['all running calls are hers', { running: [alice, alice], cancelled: [alice] }, alice],
  ['two callers have calls running', { running: [alice, bob] }, host],
  ["the server may still work on another's call", { running: [bob], cancelled: [alice] }, host],
  [
    "a tenant's instance works for two",
    { running: [alice, bob], owner: { per: 'tenant', tenant: 'acme' } },
    host,
  ],
  ['the instance is her own', { running: [], owner: { per: 'caller', ...alice } }, alice],
])('a question that names no call reaches no other caller when %s', async ([, calls, asked]) => {
  expect(await whoIsAsked(calls)).toEqual([asked]);
});
