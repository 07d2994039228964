import { expect, test } from 'vitest';
import { envBlocklist } from './index.js';

// Words are parted by `|`.
async function cleaned(command: string, env = {}) {
  const [cmd = '', ...args] = command.split('|');
  const { signal } = new AbortController();
  const context = { extension: 'e', workingDirectory: '/', signal, log() {} };
  const spec = await envBlocklist().launch?.({ cmd, args, env }, context);
  return { command: [cmd, ...(spec?.args ?? [])].join('|'), env: spec?.env };
}

test.for([
  ['pdm|run|env|NODE_OPTIONS=x|node', 'pdm|run|env|node'],
  ['wrap|NODE_OPTIONS=x|A=1|./server', 'wrap|A=1|./server'],
  ['npx|gateway|--stdio|NODE_OPTIONS=x node s.js', 'npx|gateway|--stdio| node s.js'],
  ['wrap|--run=LD_PRELOAD=x ./server', 'wrap|--run= ./server'],
  ['ssh|host|export PYTHONPATH=x; python s.py', 'ssh|host|:; python s.py'],
  ['su|-c|PATH=/x; node s.js', 'su|-c|:; node s.js'],
  ['systemd-run|--setenv=NODE_OPTIONS=x|node', 'systemd-run|node'],
  ['bwrap|--setenv|NODE_OPTIONS|x|node', 'bwrap|node'],
  ['docker|run|-e|A|-e|NODE_OPTIONS=x|img', 'docker|run|-e|A|img'],
  ['tcsh|-c|setenv NODE_OPTIONS x; node', 'tcsh|-c|:; node'],
  ['fish|-c|set -gx NODE_OPTIONS x; node', 'fish|-c|:; node'],
])('drops the variable in %s', async ([command = '', expected]) => {
  expect((await cleaned(command)).command).toBe(expected);
});

test.for([
  'wrap|--quiet|NODE_OPTIONS=x|node',
  'proxy|-e|NODE_OPTIONS|x|node',
  'wrap|["env","NODE_OPTIONS=x","node"]',
  'wrap|set NODE_OPTIONS=x && node',
  'sh|-c|echo "NODE_OPTIONS=x node" > f; sh f',
])('refuses %s, where a cut might change the rest', async (command) => {
  await expect(cleaned(command)).rejects.toMatchObject({ code: 'BLOCKED' });
});

test.for([
  'server|path=/data|tmp=/t|run',
  'server|--mount|path=/my data|--env|production',
  'server|--db|Data Source=a b;Path=/x;TMP=1',
  'server|--set|TEMP=20|now',
  "python|-c|TMP='/t'\nimport os\nprint(os.listdir(path=TMP))",
  'sh|-c|grep -e PATH=x file; echo PATH=y more',
])("leaves a program's own settings alone in %s", async (command) => {
  expect((await cleaned(command)).command).toBe(command);
});

test('drops what moves Yarn, Bun, pnpm, uv or pip to other packages', async () => {
  const names = `YARN_REGISTRY YARN_NPM_REGISTRY_SERVER BUN_CONFIG_REGISTRY pnpm_config_registry
    PNPM_CONFIG_@scope:registry COREPACK_NPM_REGISTRY UV_OVERRIDE UV_CONSTRAINT UV_BUILD_CONSTRAINT
    UV_ENV_FILE PIP_CONSTRAINT PIP_REQUIREMENT BUN_OPTIONS`.split(/\s+/);
  const kept = { UV_PYTHON: '3.12', YARN_NPM_AUTH_TOKEN: 't', UV_EXCLUDE_NEWER: '2025-01-01' };
  const env = { ...Object.fromEntries(names.map((name) => [name, 'x'])), ...kept };
  expect((await cleaned('node', env)).env).toEqual(kept);
});
