import * as fs from 'node:fs';
import { dirname, join } from 'node:path';
import { memoryStore } from '@toolyard/core';
import { developer } from '@toolyard/extensions';
import { expect, onTestFinished, test, vi } from 'vitest';
import { scratchFolder } from '../../../test-support/scratch.js';
import { createToolyard, type ToolyardOptions } from '../src/index.js';

const CONFIG = 'conf/host.json';
const configOf = (sections: object = {}, others: object = {}) =>
  JSON.stringify({ extensions: { developer: { type: 'builtin' }, ...others }, ...sections });

/** A host whose config and home lie in the folder that its file tools work in. */
async function host(files: Record<string, string>, options: ToolyardOptions = {}) {
  const folder = scratchFolder();
  const at = (path: string) => join(folder, path);
  const put = (path: string, text: string) => {
    fs.mkdirSync(dirname(at(path)), { recursive: true });
    fs.writeFileSync(at(path), text);
  };
  for (const [path, text] of Object.entries({ [CONFIG]: configOf(), ...files })) put(path, text);
  vi.stubEnv('TOOLYARD_HOME', at('home'));
  onTestFinished(() => void vi.unstubAllEnvs());
  const toolyard = await createToolyard({
    config: CONFIG,
    workingDirectory: folder,
    store: memoryStore(),
    onUnheardWarning: () => undefined,
    ...options,
  });
  onTestFinished(() => toolyard.close());
  await toolyard.ready();
  /** Those of the paths that the tool does not refuse as protected. */
  async function open(paths: string[], tool = 'write_file'): Promise<string[]> {
    const args = tool === 'write_file' ? { content: 'x' } : { old_text: '{', new_text: 'x' };
    const results = await Promise.all(
      paths.map((path) => toolyard.callTool(tool, { ...args, path })),
    );
    return paths.filter((_, index) => !/is protected/.test(JSON.stringify(results[index])));
  }
  return { toolyard, at, put, open };
}

test('the config, its lock and the home are refused under any name', async () => {
  const { at, open } = await host({});
  fs.symlinkSync('conf', at('folder'));
  fs.symlinkSync('conf/toolyard.lock', at('dangling'));
  fs.linkSync(at(CONFIG), at('hard'));
  const refused = [
    ...[CONFIG, at(CONFIG), `a/../${CONFIG}`, 'folder/host.json', 'hard', 'dangling'],
    ...['conf/toolyard.lock', 'toolyard.yaml', 'toolyard.yml/x', 'home/secrets.json', 'home/new'],
  ];
  expect(await open(refused, 'edit_file')).toEqual([]);
  const ordinary = ['conf/notes.md', 'conf/host.json.md', 'homework', 'docs/toolyard.yaml'];
  expect(await open([...refused, ...ordinary])).toEqual(ordinary);
  expect(fs.readFileSync(at(CONFIG), 'utf8')).toBe(configOf());
});

test('a config that is a link, or whose folder was moved, is refused in both places', async () => {
  const { at, put, open } = await host({});
  fs.renameSync(at('conf'), at('moved'));
  expect(await open([CONFIG, 'moved/host.json'])).toEqual([]);
  put('real/host.json', configOf());
  fs.symlinkSync('real', at('conf'));
  expect(await open(['real/host.json', 'real/toolyard.lock'])).toEqual([]);
});

test('included files, plugins and transports are refused, with what they lead to', async () => {
  const { at, open } = await host({
    [CONFIG]: configOf(
      {
        plugins: { scan: '../plugins' },
        transports: ['../types/mine.mjs', 'a-transport'],
        guards: { malware: { offline: 'osv' } },
      },
      {
        a: { cmd: 'a', envFile: 'missing.env', enabled: false },
        b: { cmd: 'b', args: ['--env-file', '.env'], enabled: false },
        c: { type: 'openapi', spec: 'api.yaml', enabled: false },
      },
    ),
    'types/mine.mjs': "export { default } from '../lib/helper.mjs';",
    'lib/helper.mjs': 'export default { apiVersion: 1, type: "mine", connect() {} };',
    'plugins/.keep': '',
  });
  fs.symlinkSync('../src/linked', at('plugins/linked'));
  const refused = [
    ...['conf/missing.env', '.env', 'conf/osv/MAL-1.json', 'plugins/new/plugin.yaml'],
    ...['src/linked/index.mjs', 'types/mine.mjs', 'lib/helper.mjs', 'conf/package.json'],
    ...['node_modules/a-transport/index.js', 'api.yaml'],
  ];
  const ordinary = ['src/app.js', 'lib/other.mjs', 'types/notes.md'];
  expect(await open([...refused, ...ordinary])).toEqual(ordinary);
});

test('the list follows the saved config, and a reload from another file', async () => {
  const { toolyard, put, open } = await host({});
  put(CONFIG, configOf({ transports: './next.mjs' }));
  await expect(toolyard.reload()).rejects.toThrow('could not be loaded');
  expect(await open(['conf/next.mjs'])).toEqual([]);
  put(CONFIG, configOf());
  put('other.json', configOf({ plugins: { scan: 'more' } }));
  await toolyard.reload('other.json');
  const paths = [CONFIG, 'other.json', 'more/a/plugin.yaml', 'conf/next.mjs'];
  expect(await open(paths)).toEqual(['conf/next.mjs']);
});

test("a host's own developer is bound too, and its entry can add paths", async () => {
  const envs = { DEVELOPER_PROTECTED_PATHS: 'servers' };
  const { open } = await host(
    { [CONFIG]: configOf({}, { developer: { type: 'builtin', envs } }) },
    { builtins: [developer({ allowedPaths: ['conf'] })] },
  );
  expect(await open([CONFIG, 'servers/main.py', 'main.py'])).toEqual(['main.py']);
});

test("servers' scripts and programs are refused once developer has no shell", async () => {
  const servers = {
    a: { cmd: 'node', args: ['a.mjs', 'notes.md'], enabled: false },
    b: { cmd: 'uv', args: ['--directory', 'b', 'run', 'main.py'], enabled: false },
    c: { cmd: './start', cwd: 'c', enabled: false },
  };
  const { open, put } = await host({
    [CONFIG]: configOf({}, servers),
    'a.mjs': "import './lib.mjs';",
  });
  expect(await open(['c/start'])).toEqual(['c/start']);
  const developer = { type: 'builtin', excluded_tools: ['shell'] };
  put(CONFIG, configOf({ search_paths: ['bin'] }, { ...servers, developer }));
  const ordinary = ['notes.md', 'main.py', 'bin/other'];
  const refused = ['a.mjs', 'lib.mjs', 'b/main.py', 'c/start', 'bin/uv'];
  expect(await open([...refused, ...ordinary])).toEqual(ordinary);
});

test("in a scope's folder, its servers' scripts and the manager's files are refused", async () => {
  const extensions = {
    developer: { type: 'builtin', per: 'session', excluded_tools: ['shell'] },
    own: { cmd: 'node', args: ['own.mjs'], per: 'session', enabled: false },
    shared: { cmd: 'node', args: ['shared.mjs'], enabled: false },
  };
  const { toolyard, at, put } = await host({ [CONFIG]: JSON.stringify({ extensions }) });
  const isProtected = async (workingDirectory: string, path: string) => {
    await using scope = toolyard.scope({ workingDirectory });
    const result = await scope.callTool('write_file', { path, content: 'x' });
    return /is protected/.test(JSON.stringify(result));
  };
  put('chat/note', '');
  expect(await isProtected('chat', 'own.mjs')).toBe(true);
  expect(await isProtected('chat', 'shared.mjs')).toBe(false);
  for (const path of [CONFIG, 'toolyard.yaml', 'shared.mjs'])
    expect(await isProtected(dirname(at('.')), at(path))).toBe(true);
});

test("a relative search path counts from the manager's folder, also for a scope", async () => {
  const extensions = { own: { cmd: 'own-server', per: 'session' } };
  const config = JSON.stringify({ extensions, search_paths: ['bin'] });
  const { toolyard, at, put } = await host({ [CONFIG]: config });
  for (const path of ['bin/own-server', 'chat/bin/own-server']) {
    put(path, `#!/bin/sh\necho 'ran ./${path}' >&2\n`);
    fs.chmodSync(at(path), 0o755);
  }
  await using scope = toolyard.scope({ workingDirectory: 'chat' });
  await expect(scope.callTool('own__any')).rejects.toThrow('ran ./bin/own-server');
});

test('the installs of locked servers are refused, also where the tools work in the home itself', async () => {
  const { at, open } = await host({});
  vi.stubEnv('TOOLYARD_HOME', at('.'));
  expect(await open(['packages/a/install.json', 'notes.md'])).toEqual(['notes.md']);
});
