import {
  type ConnectContext,
  ExtensionManager,
  type Middleware,
  ToolyardError,
  type Transport,
} from '@toolyard/core';
import { onTestFinished } from 'vitest';

export const SECRET = 'sk-live-0123456789abcdef';

/** A manager with the extension `demo`, which holds a secret and whose tools end in every way. */
export async function observed(middleware: Middleware[] = []) {
  const contexts: ConnectContext[] = [];
  const transport: Transport = {
    apiVersion: 1,
    type: 'demo',
    config: { '~standard': { validate: (value) => ({ value }) } },
    async connect({ name }, context) {
      if (name === 'broken') throw new Error('It cannot start.');
      contexts.push(context);
      return {
        listTools: async () =>
          ['echo', 'fail', 'reject'].map((name) => ({ name, inputSchema: { type: 'object' } })),
        async callTool(name, args, call) {
          if (name === 'fail') return { content: [], isError: true };
          if (name === 'reject') {
            throw new ToolyardError('PROTOCOL', `Bad key ${SECRET}`, {
              details: { rpcCode: -32603 },
            });
          }
          call.notify({ type: 'log', level: 'notice', message: `using\n${SECRET}` });
          return {
            content: [{ type: 'text', text: JSON.stringify(args) }],
            structuredContent: { meta: call.meta },
            _meta: { 'toolyard/usage': { cpuMs: 3 } },
          };
        },
        close: async () => {},
      };
    },
  };
  const environment = { DEMO_KEY: SECRET };
  const manager = new ExtensionManager({ transports: [transport], middleware, environment });
  onTestFinished(() => manager.close());
  await manager.addExtension({ type: 'demo', name: 'demo', env_keys: ['DEMO_KEY'] });
  const report: ConnectContext['metric'] = (metric) => contexts.at(-1)?.metric(metric);
  const callAll = (...names: string[]) =>
    Promise.allSettled(names.map((name) => manager.callTool(name)));
  return { manager, report, callAll };
}
