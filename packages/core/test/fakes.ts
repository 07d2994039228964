import { onTestFinished } from 'vitest';
import * as z from 'zod';
import { ExtensionManager } from '../src/index.js';

export const tool = (name, more = {}) => ({ name, inputSchema: { type: 'object' }, ...more });
export const text = (value) => ({ content: [{ type: 'text', text: value }] });
export const names = async (manager, options?) =>
  (await manager.listTools(options)).map(({ name }) => name);
export const never = () => new Promise(() => {});

export function deferred() {
  const parts = {};
  parts.promise = new Promise((resolve, reject) => Object.assign(parts, { resolve, reject }));
  return parts;
}

/**
 * A manager with one in-process transport, `fake`. An entry lists its `tools`; `behaviours[name]`
 * may override any member of its extension. `runs` has a record of every connection.
 */
export function harness(options = {}, behaviours = {}) {
  const runs = [];
  const transport = {
    apiVersion: 1,
    type: 'fake',
    config: z.object({ tools: z.array(z.string()).default(['echo']) }),
    async connect(config, context) {
      const run = {
        name: config.name,
        config,
        context,
        tools: config.tools,
        lists: 0,
        calls: [],
        closed: false,
      };
      runs.push(run);
      context.defer(() => {
        run.closed = true;
      });
      return {
        async listTools() {
          run.lists++;
          return run.tools.map((name) => tool(name));
        },
        async callTool(name, args) {
          run.calls.push([name, args]);
          return text(`${config.name}/${name}`);
        },
        async close() {},
        ...(await behaviours[config.name]?.(run)),
      };
    },
  };
  const manager = new ExtensionManager({
    restart: { delayMs: 1 },
    environment: {},
    ...options,
    transports: [transport, ...(options.transports ?? [])],
  });
  const warnings = [];
  manager.on('warning', ({ message }) => warnings.push(message));
  onTestFinished(() => manager.close());
  return {
    manager,
    runs,
    warnings,
    add: (name, more = {}) => manager.addExtension({ type: 'fake', name, ...more }),
    stateOf: (name) => manager.status().find((status) => status.name === name)?.state,
    answer: async (...call) => (await manager.callTool(...call)).content[0].text,
  };
}
