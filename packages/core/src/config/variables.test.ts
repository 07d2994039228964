import { inspect } from 'node:util';
import { expect, test, vi } from 'vitest';
import { harness } from '../../test/fakes.js';
import { memorySecretStore } from '../index.js';

async function contextOf(config, options = {}) {
  const { add, runs } = harness(options);
  await add('a', config);
  return runs[0].context;
}

test('variables expand in one pass, by whole names', async () => {
  const { expand } = await contextOf(
    { envs: { TOKEN: 'a$TOKEN_2', TOKEN_2: 'b', EMPTY: '' } },
    { environment: { HOST: 'h' } },
  );
  expect(expand('$TOKEN/$TOKEN_2 ${HOST} ${EMPTY:-d} ${NONE:-e} $$HOST $1')).toBe(
    'a$TOKEN_2/b h d e $HOST $1',
  );
  expect(expand('$HOST ${HOST} ${env:HOST}', { explicit: true })).toBe('$HOST ${HOST} h');
  expect(() => expand('Bearer ${MISSING}')).toThrow(/variable MISSING/);
  expect(() => expand('$constructor')).toThrow(/variable constructor/);
});

test('envs wins over env_keys without asking the store; the environment wins over the store', async () => {
  const secrets = memorySecretStore({ A: 'stored', B: 'stored', C: 'stored', D: 'for-e' });
  const get = vi.spyOn(secrets, 'get');
  const config = {
    envs: { A: 'given', PORT: 80, E: '${env:D}', F: '${env:F}' },
    env_keys: ['A', 'B', 'C'],
  };
  const { env } = await contextOf(config, {
    secrets,
    environment: { B: 'inherited', F: 'f', OTHER: 'unseen' },
  });
  expect(env).toEqual({ A: 'given', B: 'inherited', C: 'stored', PORT: '80', E: 'for-e', F: 'f' });
  expect(get.mock.calls.flat()).toEqual(['C', 'D']);
});

test('a missing secret fails that extension and says how to set it', async () => {
  await expect(contextOf({ env_keys: ['API_KEY'] })).rejects.toMatchObject({
    code: 'CONFIG_INVALID',
    message: expect.stringContaining('toolyard secret set API_KEY'),
  });
});

test('a secret that an extension echoes is in no error, status or event', async () => {
  const secret = 'planted "value"\nsecond planted line';
  const a = ({ context }) => ({
    async callTool(_, __, call) {
      const { KEY, API_TOKEN } = context.env;
      call.notify({ type: 'progress', progress: 1, message: KEY });
      call.notify({
        type: 'log',
        level: 'info',
        message: KEY.split('\n')[1],
        data: { json: JSON.stringify(KEY) },
      });
      context.warn(encodeURIComponent(KEY));
      context.closed(new Error(API_TOKEN));
      throw new Error(KEY, { cause: Object.assign(new Error('inner'), { input: KEY }) });
    },
  });
  const { add, manager } = harness({ secrets: memorySecretStore({ KEY: secret }) }, { a });
  const seen = [];
  for (const name of ['status', 'call', 'log', 'warning'])
    manager.on(name, (event) => seen.push({ ...event }));
  await add('a', { env_keys: ['KEY'], envs: { API_TOKEN: 'planted-too' } });
  await manager
    .callTool('a__echo', { secret }, { onProgress: (progress) => seen.push(progress) })
    .catch((error) => seen.push(error));
  const shown = inspect(seen, { depth: 20 });
  expect(shown).toContain('***');
  expect(shown).not.toContain('planted');
});

test('a variable that is only passed on stays unset if the host has none', async () => {
  const envs = { SET: '${env:SET:-}', UNSET: '${env:UNSET:-}', OTHER: '${env:UNSET:-}' };
  const { env } = await contextOf({ envs }, { environment: { SET: 'yes' } });
  expect(env).toEqual({ SET: 'yes', OTHER: '' });
});

test('a secret store that fails for a moment is asked again, with no call to prompt it', async () => {
  let failure = Object.assign(new Error('too many open files'), { code: 'EMFILE' });
  const secrets = { get: async () => (failure ? Promise.reject(failure) : 'value') };
  const { add, stateOf } = harness({ secrets, restart: { retryMs: 1 } });
  await expect(add('a', { env_keys: ['KEY'] })).rejects.toMatchObject({ code: 'START_FAILED' });
  failure = undefined;
  await expect.poll(() => stateOf('a')).toBe('ready');
});
