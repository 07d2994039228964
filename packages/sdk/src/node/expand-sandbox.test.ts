import {
  ExtensionManager,
  type LaunchContext,
  type Launcher,
  type ManagerOptions,
} from '@toolyard/core';
import { expect, onTestFinished, test } from 'vitest';
import * as z from 'zod';
import { defineTransport } from '../index.js';
import { hostLauncher, launch } from './index.js';

/** A manager whose launchers only note what they are asked, and then fail the start. */
function managerWith(options: ManagerOptions = {}) {
  const asked: [kind: string, sandbox: LaunchContext['sandbox']][] = [];
  const noting = (kind: string): Launcher => ({
    async start(_, { sandbox }) {
      asked.push([kind, sandbox]);
      throw new Error('noted');
    },
  });
  const transport = (type: string, config: z.ZodObject, containable = true) =>
    defineTransport({
      type,
      config,
      containable,
      async connect(_, context) {
        await launch({ cmd: 'true', args: [], env: {} }, context);
        throw new Error('ran');
      },
    });
  const manager = new ExtensionManager({
    transports: [
      transport('plain', z.object({})),
      transport('remote', z.object({}), false),
      transport('payments', z.object({ sandbox: z.unknown() })),
    ],
    launchers: { host: noting('host'), container: noting('container'), sandbox: noting('sandbox') },
    ...options,
  });
  onTestFinished(() => manager.close());
  const add = (fields: object) =>
    manager.addExtension({ type: 'plain', name: 'a', ...fields }).catch(String);
  return { asked, add };
}

const NOTHING = { read: [], write: [], network: false };

test.for([
  [{}, { sandbox: true }, ['sandbox', NOTHING]],
  [{ sandbox: { network: true } }, {}, ['sandbox', { ...NOTHING, network: true }]],
  [
    { sandbox: { network: true } },
    { sandbox: { read: '$DIR/b', write: null }, envs: { DIR: '/a' } },
    ['sandbox', { ...NOTHING, read: ['/a/b'] }],
  ],
  [{ sandbox: true }, { sandbox: false }, ['host', undefined]],
  [{ sandbox: true }, { sandbox: false, container: { id: 'c' } }, ['container', undefined]],
  [{}, { type: 'payments', sandbox: 'eu-test' }, ['host', undefined]],
  [{ sandbox: true }, { type: 'payments', sandbox: false }, ['sandbox', NOTHING]],
] as const)('with %j, the entry %j is launched by %j', async ([options, fields, expected]) => {
  const { asked, add } = managerWith(options);
  await add(fields);
  expect(asked[0]).toEqual(expected);
});

test.for([
  [{ launchers: {} }, { sandbox: true }, 'sandbox: sandboxLauncher()'],
  [{ launchers: { sandbox: hostLauncher() } }, { sandbox: true }, 'cannot confine'],
  [{}, { sandbox: true, container: { id: 'c' } }, 'Set one of them to false'],
  [{ sandbox: true }, { container: { id: 'c' } }, 'Set one of them to false'],
  [{}, { type: 'remote', sandbox: true }, 'cannot run in a sandbox'],
  [{}, { sandbox: 0 }, 'expected true, false or'],
  [{}, { sandbox: { raed: [] } }, 'raed'],
  [{}, { sandbox: { write: ['$DIR'] }, envs: { DIR: '' } }, 'is empty'],
  [{}, { sandbox: { write: ['$DIR'] }, envs: { DIR: '${caller:dir}' } }, "a caller's credential"],
] as const)(
  'a sandbox that cannot be given is refused (%#)',
  async ([options, fields, message]) => {
    const { asked, add } = managerWith(options);
    expect(await add(fields)).toContain(message);
    expect(asked).toEqual([]);
  },
);
