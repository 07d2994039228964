import { randomBytes } from 'node:crypto';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { startRedis } from '../../../test-support/redis-server.js';
import { protectedServer } from '../../transport-http/test/oauth-provider.js';
import { createToolyard } from '../src/index.js';
import { project } from './project.js';
import { connect, overHttp, served } from './serve-project.js';

const newKey = () => randomBytes(32).toString('base64');
const [KEY, OTHER] = [newKey(), newKey()];
const storeAt = (redis: string) => ({ redis, secret_key: ['${env:KEY}', '${env:OLD_KEY:-}'] });

/** The command line on a machine of its own. */
function machine(config: object, keys: Record<string, string> = { KEY }) {
  const { write, start, folder } = project();
  write(config);
  const env = { TOOLYARD_KEYRING: 'off', ...keys };
  return {
    folder,
    start: (args: string[], input = '') => start([...args, '--json'], { input, env }),
  };
}

async function open(config: object, environment: Record<string, string>) {
  const toolyard = await createToolyard({ config, environment });
  onTestFinished(() => toolyard.close());
  const warnings: string[] = [];
  toolyard.on('warning', ({ message }) => warnings.push(message));
  return { toolyard, warnings };
}

test('a running gateway uses a credential that another machine sets, rotates and deletes', async (context) => {
  const crm = project().server('crm', { envs: { TOKEN: '${caller:TOKEN}' } });
  const config = {
    store: storeAt((await startRedis(context)).url),
    extensions: { crm },
    gateway: { local: { caller: 'u1', tenant: 'acme' } },
  };
  const { url } = await served(config, { KEY, TOOLYARD_KEYRING: 'off' }).listen();
  const { text, names } = await connect(overHttp(url));
  const variable = (name: string) => text('crm__variable', { name }).catch(String);
  const { start, folder } = machine(config);
  const secret = (action: string, input?: string) =>
    start(['secret', action, 'TOKEN', '--caller', 'u1', '--tenant', 'acme'], input).ended;

  const tenantless = start(['secret', 'check', 'TOKEN', '--caller', 'u1']).ended;
  expect(await names()).not.toContain('crm__variable');
  expect(await secret('set', 'first')).toMatchObject({
    json: { location: 'the shared store' },
    stderr: '',
  });
  expect(await variable('TOKEN')).toBe('{"value":"first"}');
  expect(await variable('KEY')).toBe('{"value":null}');
  await secret('set', 'second');
  await expect.poll(() => variable('TOKEN')).toBe('{"value":"second"}');
  expect((await secret('delete')).json.deleted).toBe(true);
  await expect.poll(() => variable('TOKEN')).toContain("needs the caller's own TOKEN");
  expect(existsSync(join(folder, 'home', 'secrets.json'))).toBe(false);
  expect((await tenantless).stderr).toContain('The gateway knows caller "u1" of tenant "acme"');
});

test("a caller's login serves other processes, which refresh it once between them", async (context) => {
  const { uri, state, access } = await protectedServer();
  const config = {
    store: storeAt((await startRedis(context)).url),
    extensions: { web: { uri, per: 'caller' } },
  };
  const as = (id: string, ...args: string[]) => machine(config).start([...args, '--caller', id]);
  const call = async (id: string) => (await as(id, 'call', 'web__echo', 'text=hi').ended).json;

  const login = as('u1', 'login', 'web');
  const address = () => /^(http:\S+)\n/m.exec(login.seen.stderr)?.[1] ?? '';
  await expect.poll(address).not.toBe('');
  expect(await (await fetch(address())).text()).toContain('close this tab');
  expect(await login.ended).toMatchObject({ status: 0, json: { loggedIn: true } });

  access.clear();
  const answer = { content: [{ text: 'hi' }] };
  const refusal = { error: { code: 'AUTH_REQUIRED' } };
  expect(await Promise.all(['u1', 'u1', 'u2'].map(call))).toMatchObject([answer, answer, refusal]);
  expect(state.refreshes).toBe(1);
  expect((await as('u1', 'login', 'web', '--forget').ended).json).toEqual({ loggedOut: true });
});

test('a wrong key is reported, is never taken for a missing credential or login, and is masked', async (context) => {
  const { uri } = await protectedServer();
  const config = {
    store: storeAt((await startRedis(context)).url),
    extensions: {
      crm: project().server('crm', { envs: { TOKEN: '${caller:TOKEN}' } }),
      web: { uri, per: 'caller' },
    },
  };
  const caller = { id: 'u1' };
  await (await open(config, { KEY })).toolyard.setCredential('TOKEN', 'first', { caller });

  const { toolyard, warnings } = await open(config, { KEY: OTHER });
  await expect.poll(() => warnings.join()).toContain('The secret key is not the one');
  for (const tool of ['crm__variable', 'web__echo']) {
    const error = await toolyard.callTool(tool, {}, { caller }).catch((thrown) => thrown);
    expect(error.code).toMatch(/UNAVAILABLE|CONFIG_INVALID/);
  }
  expect(toolyard.redact(`the key ${OTHER}`)).toBe('the key ***');
  const { start } = machine(config, { KEY: OTHER });
  const [set, doctor] = await Promise.all([
    start(['secret', 'set', 'TOKEN', '--caller', 'u1'], 'second').ended,
    start(['doctor', '--caller', 'u1']).ended,
  ]);
  expect(set.json.error.message).toContain('The secret key is not the one');
  const findings = [{ severity: 'error', message: set.json.error.message }];
  expect(doctor.json.extensions[0].findings).toEqual(findings);

  const rotated = (await open(config, { KEY: OTHER, OLD_KEY: KEY })).toolyard;
  const result = await rotated.callTool('crm__variable', { name: 'TOKEN' }, { caller });
  expect(result.structuredContent).toEqual({ value: 'first' });
  await expect(open(config, { KEY: 'hunter2' })).rejects.toThrow('openssl rand -base64 32');
});

test('a shared store with per and no key gets a warning', async (context) => {
  const store = { redis: (await startRedis(context)).url };
  const { warnings } = await open({ store, extensions: { a: { cmd: 'x', per: 'tenant' } } }, {});
  await expect.poll(() => warnings.join()).toContain('"store" has no secret_key');
});
