import {
  type CallContext,
  type ConnectContext,
  type Extension,
  type ExtensionTasks,
  type ToolResult,
  ToolyardError,
} from '@toolyard/core';
import { describe, expect, test } from 'vitest';
import { z } from 'zod';
import { defineTransport } from '../define-transport.js';
import {
  type ContractCase,
  type ContractOptions,
  type ContractSubject,
  contractTools,
  testTransport,
} from './index.js';

interface Flaw {
  context?(context: ConnectContext): Partial<ConnectContext>;
  extension?(sound: Extension): Partial<Extension>;
}

/** A transport with no protocol, sound but for the flaw. */
function subject(flaw: Flaw = {}): ContractSubject {
  let running = 0;
  const transport = defineTransport({
    type: 'direct',
    config: z.object({}),
    async connect(_config, context) {
      const reports = flaw.context?.(context);
      const tools = contractTools({
        toolsChanged: () => (reports?.toolsChanged ? reports : context).toolsChanged?.(),
        crash: () => (reports?.closed ? reports : context).closed?.(new Error('It crashed')),
        tasks: true,
      });
      const jobs = new Map<string, { stop: AbortController; result: Promise<ToolResult> }>();
      running++;
      const sound: Extension = {
        listTools: async () => tools.list(),
        callTool: (name, args, call) =>
          tools.call(name, args, {
            signal: call.signal,
            progress: (progress) => call.notify({ type: 'progress', ...progress }),
          }),
        close: async () => void running--,
        tasks: {
          async start(name, args) {
            const [id, stop] = [String(jobs.size), new AbortController()];
            const result = tools.call(name, args, { signal: stop.signal, progress() {} });
            jobs.set(id, { stop, result });
            return { task: { id, status: 'working' } };
          },
          async wait(id, _call, report) {
            report({ status: 'working' });
            const result = await jobs.get(id)?.result;
            if (!result) throw new ToolyardError('NOT_FOUND', 'It is gone.');
            if (jobs.get(id)?.stop.signal.aborted) throw new ToolyardError('CANCELLED', 'Stopped.');
            report({ status: 'completed' });
            return result;
          },
          cancel: async (id) => jobs.get(id)?.stop.abort(),
        },
      };
      return { ...sound, ...flaw.extension?.(sound) };
    },
  });
  return { transport, config: { type: 'direct', name: 'subject' }, running: () => running };
}

function register(create: () => ContractSubject, options?: ContractOptions) {
  const cases = new Map<string, () => Promise<void>>();
  const skipped: string[] = [];
  const add = (title: string, run: () => Promise<void>) =>
    cases.set(title.split(':')[0] ?? '', run);
  testTransport(
    Object.assign(add, { skip: (title: string) => skipped.push(title) }),
    create,
    options,
  );
  return { cases, skipped };
}

/** Hands the sound extension a call context with some members replaced. */
function withCall(replace: () => (call: CallContext) => Partial<CallContext>): Flaw {
  return {
    extension(sound) {
      const change = replace();
      return {
        callTool(name, args, call) {
          const seen = { signal: call.signal, notify: call.notify.bind(call), ...change(call) };
          return sound.callTool(name, args, seen as CallContext);
        },
      };
    },
  };
}

function withResult(change: (result: Awaited<ReturnType<Extension['callTool']>>) => typeof result) {
  const extension: Flaw['extension'] = (sound) => ({
    callTool: (...call) => sound.callTool(...call).then(change),
  });
  return { extension };
}

function withTasks(replace: (sound: ExtensionTasks) => Partial<ExtensionTasks>): Flaw {
  return { extension: ({ tasks }) => ({ tasks: tasks && { ...tasks, ...replace(tasks) } }) };
}

function oneConnection(): Flaw {
  let first: Extension | undefined;
  return {
    extension(sound) {
      first ??= sound;
      return { listTools: first.listTools, callTool: first.callTool };
    },
  };
}

describe('a transport that can have only one connection at a time', () =>
  testTransport(test, () => {
    const single: ContractSubject = subject({
      context() {
        if (single.running() !== 0) throw new Error('The device is busy.');
        return {};
      },
    });
    return single;
  }));

describe('a sound transport', () =>
  testTransport(test, () => subject(), { isolation: true, tasks: true }));

const deaf = withCall(() => () => ({ signal: new AbortController().signal }));
const FLAWS: [string, ContractCase, Flaw, RegExp][] = [
  [
    'drops schemas',
    'listing',
    {
      extension: (sound) => ({
        listTools: async (options) =>
          (await sound.listTools(options)).map((tool) => ({ ...tool, inputSchema: {} })),
      }),
    },
    /input schema of "echo"/,
  ],
  ['drops structured content', 'calls', withResult(({ content }) => ({ content })), /"add"/],
  [
    'cuts long results',
    'calls',
    withResult((result) => ({
      ...result,
      content: result.content.map((part) => ({ ...part, text: part.text?.slice(0, 65_536) })),
    })),
    /The text of "echo"/,
  ],
  ['loses isError', 'errors', withResult(({ content }) => ({ content })), /isError of "fail"/],
  [
    'rejects for a failed tool',
    'errors',
    withResult((result) => {
      if (result.isError) throw new ToolyardError('PROTOCOL', 'failed');
      return result;
    }),
    /should resolve with isError/,
  ],
  [
    'gives all progress to the latest call',
    'progress',
    withCall(() => {
      let latest: CallContext;
      return (call) => {
        latest = call;
        return { notify: (notification) => latest.notify(notification) };
      };
    }),
    /The progress of the call/,
  ],
  ['passes on no cancellation', 'cancellation', deaf, /told that its call was cancelled/],
  [
    'cancels every call at once',
    'cancellation',
    withCall(() => {
      const all = new AbortController();
      return (call) => {
        call.onAbort(() => all.abort());
        return { signal: all.signal };
      };
    }),
    /one of two calls/,
  ],
  ['passes on no timeout', 'timeout', deaf, /told that its call was cancelled/],
  ['reports no change', 'changes', { context: () => ({ toolsChanged() {} }) }, /toolsChanged/],
  ['reports no crash', 'crash', { context: () => ({ closed() {} }) }, /OUTCOME_UNKNOWN/],
  [
    'leaks an instance',
    'instances',
    { extension: () => ({ async close() {} }) },
    /running\(\) to reach 0/,
  ],
  ['uses one connection for all', 'isolation', oneConnection(), /other instance's count/],
  ['has no tasks', 'tasks', { extension: () => ({ tasks: undefined }) }, /offer Extension.tasks/],
  ['cancels no task', 'tasks', withTasks(() => ({ async cancel() {} })), /was cancelled/],
  [
    'gives every task the first result',
    'tasks',
    withTasks((sound) => ({ wait: (_id, ...rest) => sound.wait('0', ...rest) })),
    /The result of the task "second"/,
  ],
  ['leaks', 'close', { extension: () => ({ async close() {} }) }, /running\(\) to reach 0/],
];

test.concurrent.for(FLAWS)(
  'a transport that %s fails %s',
  async ([, name, flaw, why], { expect }) => {
    const { cases } = register(() => subject(flaw), {
      timeoutMs: 3000,
      isolation: true,
      tasks: true,
    });
    await expect(cases.get(name)?.()).rejects.toThrow(why);
  },
);

test('a running() that is always 0 does not pass for a clean close', async () => {
  const { cases } = register(() => ({ ...subject(), running: () => 0 }));
  await expect(cases.get('close')?.()).rejects.toThrow(/above 0/);
});

test('a subject is disposed of when its case fails', async () => {
  let disposed = 0;
  const config = { type: 'other', name: 'subject' };
  const { cases } = register(() => ({ ...subject(), config, dispose: () => disposed++ }));
  await expect(cases.get('listing')?.()).rejects.toMatchObject({ code: 'CONFIG_INVALID' });
  expect(disposed).toBe(1);
});

test('a skipped case is reported with its reason, and needs one', () => {
  const { cases, skipped } = register(subject, { skip: { crash: 'It has no connection.' } });
  expect(cases.has('crash')).toBe(false);
  expect(skipped).toEqual(['crash: skipped. It has no connection.']);
  expect(() => register(subject, { skip: { crash: ' ' } })).toThrow(/needs a reason/);
  expect(() => register(subject, { skip: { crash: true } as never })).toThrow(/needs a reason/);
  expect(() => register(subject, { skip: { crush: 'x' } as never })).toThrow(/no case "crush"/);
});
