import { expect, onTestFinished, test } from 'vitest';
import { freePort } from '../../../test-support/redis-server.js';
import { headless, secretService } from '../../store-keyring/test/secret-service.js';
import { protectedServer } from '../../transport-http/test/oauth-provider.js';
import { createToolyard, defineConfig, literal } from '../src/index.js';
import { project } from './project.js';

const NEEDS_TOKEN = { envs: { TOKEN: '${caller:TOKEN}' } };
const noKeyring = { TOOLYARD_KEYRING: 'off' };

test('list, call, search and run act as a caller, with its credential and roles', async () => {
  const { write, server, start } = project();
  const guards = { access: { roles: { staff: { allow: ['*'] } } } };
  write({ extensions: { crm: server('crm', NEEDS_TOKEN) }, guards });
  const run = (...args: string[]) => start([...args, '--json'], { env: noKeyring }).ended;
  const who = ['--caller', 'a/"b"\u202e@example.com', '--tenant', 'ünï\n'];
  const staff = [...who, '--roles', 'other,staff'];

  const [host, lacking] = await Promise.all([run('list'), run('list', ...staff)]);
  expect(host).toMatchObject({ status: 0, json: { extensions: [{ state: 'idle' }] } });
  expect(host.stderr).toContain('crm needs TOKEN from each caller');
  expect(lacking.status).toBe(0);
  expect(lacking.stderr).toContain('caller "a/\\"b\\"\\u{202e}@example.com" of tenant "ünï\\n"');

  await start(['secret', 'set', 'TOKEN', ...who], { input: '$own\n', env: noKeyring }).ended;
  const [called, found, planned, roleless] = await Promise.all([
    run('call', 'crm__variable', 'name=TOKEN', ...staff),
    run('search', 'forecast', ...staff),
    run('run', 'crm__weather', 'code=7', ...staff),
    run('list', ...who),
  ]);
  expect(called.json.structuredContent).toEqual({ value: '$own' });
  expect(found.json.tools[0].name).toBe('crm__weather');
  expect(planned.json.ok).toBe(true);
  expect(roleless.json.tools).toEqual([]);
});

test.for([
  ['--caller', ''],
  ['--tenant', 'acme'],
])("%s %j alone is wrong usage, and does not set the host's secret", async (flags) => {
  const { start } = project();
  const set = start(['secret', 'set', 'TOKEN', ...flags], { input: 'x', env: noKeyring });
  expect(await set.ended).toMatchObject({ status: 2, stdout: '' });
});

test("a caller's credential goes to the keyring, whatever its id", async (context) => {
  if (process.platform !== 'linux') context.skip();
  const env = { ...(await secretService(context, headless())), TOOLYARD_KEYRING: 'on' };
  const { write, server, start } = project();
  write({ extensions: { crm: server('crm', NEEDS_TOKEN) } });
  const who = ['--caller', `秘/'${'x'.repeat(5000)}`, '--json'];
  const set = await start(['secret', 'set', 'TOKEN', ...who], { input: 'own', env }).ended;
  expect(set.json.location).toBe('the system keyring');
  const called = await start(['call', 'crm__variable', 'name=TOKEN', ...who], { env }).ended;
  expect(called.json.structuredContent).toEqual({ value: 'own' });
});

test('doctor starts what it can, and tells a missing credential from a fault', async () => {
  const { write, server, start, starts } = project();
  const { uri } = await protectedServer();
  const headers = { Authorization: 'Bearer ${caller:TOKEN}' };
  write({
    extensions: {
      own: server('own', { per: 'session' }),
      crm: server('crm', NEEDS_TOKEN),
      keyed: { uri, headers },
      login: { uri, per: 'caller' },
      addressed: { uri: '${caller:URL}' },
      typo: { cmd: 'no-such-program', ...NEEDS_TOKEN },
      down: { uri: `http://127.0.0.1:${await freePort()}/mcp`, headers },
    },
  });
  const { json } = await start(['doctor', '--json'], { env: noKeyring }).ended;
  const error = [{ severity: 'error' }];
  expect(json.extensions).toMatchObject([
    { state: 'ready', toolCount: 6, findings: [] },
    { summary: expect.stringContaining('with a stand-in, it starts'), findings: [] },
    { summary: expect.stringContaining('its server answers'), findings: [] },
    { summary: 'needs a login', findings: [{ severity: 'warning' }] },
    { summary: 'needs URL', state: 'idle', findings: [{ severity: 'warning' }] },
    { findings: error },
    { findings: error },
  ]);
  expect(starts('crm')).toHaveLength(1);
});

test('createToolyard takes credentials, and a reload adds per to a lazy entry', async () => {
  const { server, starts } = project();
  const { cmd, args, envs } = server('crm');
  const configWith = (TOKEN: string, per?: 'caller') =>
    defineConfig({
      extensions: { crm: { cmd, args, envs: { ...envs, TOKEN }, per, max_instances: per && 2 } },
    });
  const toolyard = await createToolyard({
    config: configWith(literal('${caller:TOKEN}')),
    lazy: true,
    credentials: (name, { caller }) => `${name} of ${caller.id}`,
  });
  onTestFinished(() => toolyard.close());
  const tokenOf = async (id: string) =>
    (await toolyard.callTool('crm__variable', { name: 'TOKEN' }, { caller: { id } }))
      .structuredContent;
  expect(await tokenOf('u1')).toEqual({ value: '${caller:TOKEN}' });
  await toolyard.reload(configWith('${caller:TOKEN}', 'caller'));
  expect(starts('crm')).toHaveLength(1);
  expect([await tokenOf('u1'), await tokenOf('u2')]).toEqual([
    { value: 'TOKEN of u1' },
    { value: 'TOKEN of u2' },
  ]);
  expect(toolyard.status()).toMatchObject([{ per: 'caller', instances: 2 }]);
});
