import { randomUUID } from 'node:crypto';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import {
  type Guard,
  type Handlers,
  memorySecretStore,
  memoryStore,
  ToolyardError,
  type Transport,
} from '@toolyard/core';
import { type PlatformDefinition, platformTool } from '@toolyard/transport-platform';
import { expect, onTestFinished, test, vi } from 'vitest';
import { z } from 'zod';
import { scratchFolder } from '../../../../test-support/scratch.js';
import type { ToolyardOptions } from '../options.js';
import { sharedToolyard } from './shared-toolyard.js';

const config = { extensions: { own: { type: 'platform' } } };

function answering(run: () => string | Promise<string>): PlatformDefinition[] {
  const tools = [platformTool({ name: 'say', description: 'Says it.', run })];
  return [{ name: 'own', description: 'Ours.', create: () => ({ tools }) }];
}

/** Each call of `save` stands for a run of the host's module. */
function app() {
  const name = randomUUID();
  const save = (options: ToolyardOptions) =>
    sharedToolyard(name, { store: memoryStore(), secrets: memorySecretStore(), ...options });
  onTestFinished(async () => (await save({})()).close());
  return save;
}

async function said(get: ReturnType<typeof sharedToolyard>): Promise<unknown> {
  return (await (await get()).callTool('own__say')).content[0]?.text;
}

test('nothing starts until it is asked for, and then all who ask share one start', async () => {
  const attach = vi.fn();
  const get = app()({ guards: [{ attach }] });
  await (await app()({})()).ready();
  expect(attach).not.toHaveBeenCalled();
  expect(new Set(await Promise.all([get(), get(), get()])).size).toBe(1);
  expect(attach).toHaveBeenCalledOnce();
  expect(await app()({})()).not.toBe(await get());
});

test('a failed start is tried again, and a closed manager is replaced', async () => {
  const file = join(scratchFolder(), 'toolyard.yaml');
  const get = app()({ config: file, platforms: answering(() => 'here') });
  await expect(get()).rejects.toMatchObject({ code: 'CONFIG_INVALID' });
  writeFileSync(file, JSON.stringify(config));
  const first = await get();
  void first.close();
  expect(await get()).not.toBe(first);
  expect(await said(get)).toBe('here');
});

test('an edited tool is used at once, while a call of the old one finishes', async () => {
  const save = app();
  let finish: ((text: string) => void) | undefined;
  const slow = () =>
    new Promise<string>((resolve) => {
      finish = resolve;
    });
  const stale = save({ config, platforms: answering(slow) });
  const manager = await stale();
  const underWay = said(stale);
  await expect.poll(() => finish).toBeDefined();

  expect(await save({ config, platforms: answering(() => 'new') })()).toBe(manager);
  const next = said(stale);
  finish?.('old');
  expect(await Promise.all([underWay, next])).toEqual(['old', 'new']);
});

test('edited guards and callbacks replace the old ones, and restart nothing', async () => {
  const save = app();
  const [definition] = answering(() => 'allowed');
  const create = vi.fn(definition?.create);
  const platforms = [{ name: 'own', description: 'Ours.', create }];
  const asking = { ...config, guards: { access: { tools: { default: 'ask' } } } };
  const refusing: Guard = {
    call() {
      throw new ToolyardError('FORBIDDEN', 'Not today.');
    },
  };
  const base = { config: asking, platforms };
  await expect(said(save({ ...base, guards: [refusing], ask: () => true }))).rejects.toThrow(
    'Not today',
  );
  await expect(said(save({ ...base, ask: () => false }))).rejects.toMatchObject({
    code: 'FORBIDDEN',
  });
  expect(await said(save({ ...base, ask: () => true }))).toBe('allowed');
  expect(create).toHaveBeenCalledOnce();
});

/** Options with an extension that says what the host's model answers, or that it may not ask one. */
function samplingBy(handlers: Handlers): ToolyardOptions {
  return { config: { extensions: { own: { type: 'sampler' } } }, transports: [sampler], handlers };
}

const sampler: Transport = {
  apiVersion: 1,
  type: 'sampler',
  config: z.looseObject({}),
  connect: async (_, { handlers }) => ({
    listTools: async () => [{ name: 'say', inputSchema: { type: 'object' } }],
    async callTool() {
      const text = String((await handlers.sampling?.({}))?.model ?? 'no model');
      return { content: [{ type: 'text', text }] };
    },
    close: async () => {},
  }),
};

test('a handler that is switched off answers no more, and one that is switched on does', async () => {
  const save = app();
  const sampling = () => ({ model: 'ours' });
  expect(await said(save(samplingBy({ sampling })))).toBe('ours');
  expect(await said(save(samplingBy({ sampling: undefined })))).toBe('no model');
  expect(await said(save(samplingBy({ sampling })))).toBe('ours');
});

test('handlers that are the methods of a class are replaced too', async () => {
  const save = app();
  const answeringAs = (model: string) =>
    new (class {
      sampling() {
        return { model };
      }
    })();
  const manager = await save(samplingBy(answeringAs('old')))();
  expect(await said(async () => manager)).toBe('old');
  expect(await save(samplingBy(answeringAs('new')))()).toBe(manager);
  expect(await said(async () => manager)).toBe('new');
});

test('a reload that waits behind a save does not bring the old config back', async () => {
  const save = app();
  const platforms = answering(() => 'allowed');
  const manager = await save({ config, platforms })();
  const denying = { ...config, guards: { access: { tools: { default: 'deny' } } } };
  await Promise.all([save({ config: denying, platforms })(), manager.reload()]);
  await expect(said(async () => manager)).rejects.toMatchObject({ code: 'FORBIDDEN' });
});

test('a broken edit is reported and changes nothing, until it is fixed', async () => {
  const save = app();
  const manager = await save({ config, platforms: answering(() => 'old') })();
  const broken = save({ config: { ...config, policy: 7 }, platforms: answering(() => 'broken') });
  await expect(broken()).rejects.toMatchObject({ code: 'CONFIG_INVALID' });
  await expect(broken()).rejects.toMatchObject({ code: 'CONFIG_INVALID' });
  expect(await said(async () => manager)).toBe('old');
  expect(await said(save({ config, platforms: answering(() => 'fixed') }))).toBe('fixed');
});

test('a setting that is read only at the start closes the manager and makes another', async () => {
  const save = app();
  const options = { config, platforms: answering(() => 'here') };
  const first = await save(options)();
  const get = save({ ...options, workingDirectory: scratchFolder() });
  expect(await said(get)).toBe('here');
  await expect(first.callTool('own__say')).rejects.toThrow('closed');
});

test('a save during the start gets the same manager, with its own options', async () => {
  const save = app();
  const starting = save({ config, platforms: answering(() => 'old') })();
  const get = save({ config, platforms: answering(() => 'new') });
  expect(await said(get)).toBe('new');
  expect(await starting).toBe(await get());
});

test('options in the place of the name are refused', () => {
  expect(() => Reflect.apply(sharedToolyard, undefined, [{ config }])).toThrow(
    'takes a name first',
  );
});
