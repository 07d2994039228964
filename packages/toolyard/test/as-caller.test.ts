import { expect, onTestFinished, test } from 'vitest';
import { freePort } from '../../../test-support/redis-server.js';
import { headless, secretService } from '../../store-keyring/test/secret-service.js';
import { protectedServer, type Quirks } from '../../transport-http/test/oauth-provider.js';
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
  const [{ uri }, keyed] = await Promise.all([protectedServer(), protectedServer()]);
  const headers = { Authorization: 'Bearer ${caller:TOKEN}' };
  write({
    extensions: {
      own: server('own', { per: 'session' }),
      crm: server('crm', NEEDS_TOKEN),
      keyed: { uri: keyed.uri, headers },
      login: { uri, per: 'caller' },
      addressed: { uri: `${keyed.uri}/$AREA`, envs: { AREA: '${caller:AREA}' } },
      placed: server('placed', { cwd: '$DIR', envs: { DIR: '${caller:DIR}' } }),
      typo: { cmd: 'no-such-program', ...NEEDS_TOKEN },
    },
  });
  const { json } = await start(['doctor', '--json'], { env: noKeyring }).ended;
  expect(json.extensions).toMatchObject([
    { state: 'ready', toolCount: 6, findings: [] },
    { summary: expect.stringContaining('with a stand-in, it starts'), findings: [] },
    { summary: 'needs TOKEN', findings: [{ severity: 'warning' }] },
    { summary: 'needs a login', findings: [{ severity: 'warning' }] },
    { summary: 'needs AREA', state: 'idle', findings: [{ severity: 'warning' }] },
    { summary: 'needs DIR', state: 'idle', findings: [{ severity: 'warning' }] },
    { findings: [{ severity: 'error' }] },
  ]);
  expect(keyed.server.seen).toEqual([]);
  expect(starts('crm')).toHaveLength(1);
});

test('login waits at the redirect_uri, on its path alone, and tells of a refusal', async () => {
  const { write, start } = project();
  const quirks: Quirks = {};
  const { uri, state } = await protectedServer(undefined, quirks);
  const redirect = `http://localhost:${await freePort()}/back`;
  write({ extensions: { web: { uri, per: 'caller', redirect_uri: '$BACK' } } });
  async function logIn() {
    const env = { ...noKeyring, BACK: redirect };
    const { seen, ended } = start(['login', 'web', '--caller', 'u1', '--json'], { env });
    await expect.poll(() => seen.stderr + seen.stdout).toMatch(/^http:\S+\n|error/m);
    const page = new URL(/^http:\S+/m.exec(seen.stderr)?.[0] ?? seen.stdout);
    const stray = await fetch(new URL(`/other?state=${page.searchParams.get('state')}`, redirect));
    expect(stray.status).toBe(404);
    return { shown: await (await fetch(page)).text(), ...(await ended) };
  }

  expect(await logIn()).toMatchObject({ status: 0, json: { loggedIn: true } });
  expect(state.logins[0]?.get('redirect_uri')).toBe(redirect);
  quirks.authorize = () => ({ code: undefined, error: 'access_denied' });
  expect(await logIn()).toMatchObject({ status: 1, shown: expect.stringContaining('refused') });
});

test("approve shows and approves a change in the caller's instance", async () => {
  const { write, server, start } = project();
  const run = (...args: string[]) =>
    start([...args, '--caller', 'u1', '--json'], { env: noKeyring }).ended;
  const describedAs = (DESCRIPTION: string) =>
    write({
      extensions: { crm: server('crm', { per: 'caller', envs: { DESCRIPTION } }) },
      guards: { access: { pin: true } },
    });
  describedAs('Before.');
  await run('list');
  describedAs('After.');
  expect((await run('approve', '--yes')).json).toMatchObject({
    changes: [{ difference: expect.stringContaining('After.') }],
    approved: ['crm__mirror'],
  });
  expect((await run('call', 'crm__mirror')).status).toBe(0);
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
