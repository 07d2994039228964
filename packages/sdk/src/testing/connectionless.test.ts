import { type ConnectContext, type Tool, ToolyardError } from '@toolyard/core';
import { describe, test } from 'vitest';
import { z } from 'zod';
import { defineTransport } from '../define-transport.js';
import {
  type ContractCase,
  type ContractOptions,
  type ContractSubject,
  startContractApi,
  testTransport,
} from './index.js';

const OPTIONS: ContractOptions = {
  connectionless: true,
  isolation: true,
  credentials: { key: 'Bearer ${caller:TOKEN}' },
  skip: { progress: 'A response comes whole.', changes: 'The server cannot call back.' },
};

/** The steps of a sound transport, of which a flaw replaces some. */
const SOUND = {
  key: (own: string) => own,
  signal: (own: AbortSignal): AbortSignal | undefined => own,
  isError: (response: Response) => !response.ok,
  lost: (_context: ConnectContext): Error => new ToolyardError('OUTCOME_UNKNOWN', 'It broke off.'),
  close: (): void => undefined,
};
type Flaw = () => Partial<typeof SOUND>;

async function subject(flaw?: Flaw): Promise<ContractSubject> {
  const api = await startContractApi();
  const steps = { ...SOUND, ...flaw?.() };
  const transport = defineTransport({
    type: 'api',
    config: z.object({ key: z.string().default('') }),
    async connect({ key }, context) {
      const headers = { authorization: steps.key(context.expand(key)) };
      return {
        listTools: async () => (await (await fetch(`${api.url}/tools`)).json()) as Tool[],
        async callTool(name, args, call) {
          const [body, signal] = [JSON.stringify(args), steps.signal(call.signal)];
          const request = { method: 'POST', headers, body, signal };
          const response = await fetch(`${api.url}/tools/${name}`, request).catch(() => {
            throw steps.lost(context);
          });
          const text = await response.text();
          return {
            content: [{ type: 'text', text }],
            isError: steps.isError(response),
            ...(response.headers.get('content-type') === 'application/json' && {
              structuredContent: JSON.parse(text),
            }),
          };
        },
        close: async () => steps.close(),
      };
    },
  });
  const config = { type: 'api', name: 'subject' };
  return { transport, config, running: api.running, dispose: api.close };
}

describe('a sound transport with no connection', () => testTransport(test, subject, OPTIONS));

const deaf: Flaw = () => ({ signal: () => undefined });
const FLAWS: [string, ContractCase, Flaw, RegExp][] = [
  ['ignores the status', 'errors', () => ({ isError: () => false }), /isError of "fail"/],
  ['does not hang up', 'cancellation', deaf, /told that its call was cancelled/],
  ['does not hang up', 'timeout', deaf, /told that its call was cancelled/],
  ['does not hang up', 'close', deaf, /running\(\) to reach 0/],
  ['does not hang up', 'instances', deaf, /running\(\) to reach 0/],
  [
    'says that a broken request was never sent',
    'crash',
    () => ({ lost: () => new ToolyardError('UNAVAILABLE', 'Call again.') }),
    /should reject with OUTCOME_UNKNOWN/,
  ],
  [
    'gives up all requests when one breaks',
    'crash',
    () => ({
      lost(context) {
        context.closed(new Error('It broke off.'));
        return SOUND.lost(context);
      },
    }),
    /when another request broke off/,
  ],
  [
    "ends every instance's requests when one closes",
    'isolation',
    () => {
      let all = new AbortController();
      return {
        signal: (own) => AbortSignal.any([own, all.signal]),
        close() {
          all.abort();
          all = new AbortController();
        },
      };
    },
    /when another instance ended/,
  ],
  [
    'keeps the first credential for all',
    'credentials',
    () => {
      let kept: string | undefined;
      return { key: (own) => (kept ??= own) };
    },
    /"second" should carry its own credential/,
  ],
];

test.concurrent.for(FLAWS)('one that %s fails %s', async ([, name, flaw, why], { expect }) => {
  const cases = new Map<string, () => Promise<void>>();
  const add = (title: string, run: () => Promise<void>) =>
    cases.set(title.split(':')[0] ?? '', run);
  testTransport(add, () => subject(flaw), { ...OPTIONS, timeoutMs: 3000 });
  await expect(cases.get(name)?.()).rejects.toThrow(why);
});
