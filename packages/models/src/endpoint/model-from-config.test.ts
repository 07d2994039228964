import { memorySecretStore } from '@toolyard/core';
import { expect, test } from 'vitest';
import { PROXY_VARIABLES, startProxy } from '../../../../test-support/proxy-server.js';
import { completion, serve } from '../../test/endpoint.js';
import { modelFromConfig } from '../index.js';

const environment = { MODEL_KEY: 'sk-very-secret' };
const section = (base_url: string) => ({ base_url, name: 'small', api_key_env: 'MODEL_KEY' });

test('completes with the key from the environment, or else the secret store', async () => {
  const url = await serve(({ model, messages }, { url, headers }) => [
    200,
    completion({
      content: `${url} ${headers.authorization} ${model} ${messages.map(({ role }) => role)}`,
    }),
  ]);
  const secrets = memorySecretStore();
  const ask = (sources: object) =>
    modelFromConfig(section(`${url}/`), sources)?.complete({ system: 'S', prompt: 'P' });
  await expect(ask({ environment: {}, secrets })).rejects.toThrow('Set MODEL_KEY');
  await secrets.set('MODEL_KEY', 'stored');
  expect(await ask({ environment, secrets })).toBe(
    '/v1/chat/completions Bearer sk-very-secret small system,user',
  );
  expect(await ask({ environment: {}, secrets })).toContain('Bearer stored');
});

test('a chat gives tool calls, and keeps what a service adds to them', async () => {
  const call = {
    id: 'c',
    type: 'function',
    function: { name: 't', arguments: '{}' },
    extra_content: 1,
  };
  const url = await serve(() => [200, completion({ tool_calls: [call] })]);
  expect(await modelFromConfig(section(url), { environment })?.chat({ messages: [] })).toEqual({
    role: 'assistant',
    content: null,
    tool_calls: [call],
  });
});

test.for([
  [401, { error: { message: 'Wrong key sk-very-secret' } }, 'AUTH_REQUIRED'],
  [429, {}, 'QUOTA_EXCEEDED'],
  [503, 'Busy', 'UNAVAILABLE'],
  [200, '<html>', 'PROTOCOL'],
  [200, { choices: [] }, 'PROTOCOL'],
] as const)('%i %j is %s, without the key', async ([status, body, code]) => {
  const model = modelFromConfig(section(await serve(() => [status, body])), { environment });
  await expect(model?.complete({ prompt: 'P' })).rejects.toMatchObject({
    code,
    message: expect.not.stringContaining('very-secret'),
  });
});

test('a silent endpoint times out', async () => {
  const url = await serve(() => new Promise<never>(() => {}));
  const model = modelFromConfig({ ...section(url), timeout: 0.05 }, { environment });
  await expect(model?.complete({ prompt: 'P' })).rejects.toMatchObject({ code: 'TIMEOUT' });
});

test('the section is checked without repeating a value', () => {
  expect(modelFromConfig(undefined)).toBeUndefined();
  expect(() => modelFromConfig({ name: 'small' })).toThrow('model.base_url: must be a URL');
  expect(() => modelFromConfig(section('localhost:11434'))).toThrow('http or https URL');
  expect(() => modelFromConfig({ ...section('http://localhost'), api_key: 'sk-1' })).toThrow(
    /^model: unknown key api_key; (?!.*sk-1)/,
  );
  expect(() => modelFromConfig({ ...section('http://localhost'), api_key_env: 'sk-1' })).toThrow(
    /OPENAI_API_KEY\.$/,
  );
});

test('a request goes through the proxy, unless it is for this machine', async () => {
  const answering = (who: string) =>
    serve((_, { url }) => [200, completion({ content: `${who} ${url}` })]);
  const HTTP_PROXY = new URL(await answering('proxy')).host;
  const complete = (url: string) =>
    modelFromConfig(section(url), { environment: { ...environment, HTTP_PROXY } })?.complete({
      prompt: 'P',
    });
  expect(await complete('http://model.invalid/v1')).toBe(
    'proxy http://model.invalid/v1/chat/completions',
  );
  expect(await complete(await answering('direct'))).toBe('direct /v1/chat/completions');
});

test.for(PROXY_VARIABLES)('a remote model is reached through %s, with its login', async (name) => {
  const proxy = await startProxy(await serve(() => [200, completion({ content: 'hi' })]));
  const model = modelFromConfig(section('http://model.invalid/v1'), {
    environment: { ...environment, [name]: proxy.url },
  });
  expect(await model?.complete({ prompt: 'P' })).toBe('hi');
  expect(proxy.asked).toEqual(['http://model.invalid/v1/chat/completions']);
});
