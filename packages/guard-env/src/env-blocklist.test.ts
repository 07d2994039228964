import { execFileSync } from 'node:child_process';
import { ExtensionManager, type Guard, type LaunchSpec } from '@toolyard/core';
import { stdio } from '@toolyard/transport-stdio';
import fc from 'fast-check';
import { expect, onTestFinished, test } from 'vitest';
import { envBlocklist, envBlocklistFromConfig } from './index.js';

const NAMES =
  `PATH PATHEXT SystemRoot windir LD_LIBRARY_PATH LD_PRELOAD LD_AUDIT LD_DEBUG LD_BIND_NOW
  LD_ASSUME_KERNEL DYLD_LIBRARY_PATH DYLD_INSERT_LIBRARIES DYLD_FRAMEWORK_PATH PYTHONPATH PYTHONHOME
  NODE_OPTIONS RUBYOPT GEM_PATH GEM_HOME CLASSPATH GO111MODULE GOROOT APPINIT_DLLS SESSIONNAME ComSpec
  TEMP TMP LOCALAPPDATA USERPROFILE HOMEDRIVE HOMEPATH NODE_PATH NODE_TLS_REJECT_UNAUTHORIZED BASH_ENV
  PYTHONSTARTUP PYTHONUSERBASE PERL5OPT PERL5LIB RUBYLIB JAVA_TOOL_OPTIONS _JAVA_OPTIONS GCONV_PATH
  DOTNET_STARTUP_HOOKS GIT_SSH_COMMAND LD_PROFILE DYLD_PRINT_LIBRARIES npm_config_registry UV_INDEX
  UV_INDEX_URL UV_DEFAULT_INDEX PIP_INDEX_URL`.split(/\s+/);

async function through(guard: Guard, spec: Partial<LaunchSpec>, extension = 'My Tool') {
  const warnings: string[] = [];
  const result = await guard.launch?.(
    { cmd: 'node', args: [], env: {}, ...spec },
    {
      extension,
      workingDirectory: '/',
      signal: new AbortController().signal,
      log: ({ message }) => warnings.push(message),
    },
  );
  return { args: [...(result?.args ?? [])], env: result?.env, warnings };
}

test('drops every blocked name in any case, and nothing that only resembles one', async () => {
  const blocked = NAMES.flatMap((name) => [name.toUpperCase(), name.toLowerCase()]);
  const harmless = { MY_PATH: 'a', PATHS: 'b', TEMPERATURE: 'c', OLD_KEY: 'd', NODE_ENV: 'e' };
  const env = { ...Object.fromEntries(blocked.map((name) => [name, 'x'])), ...harmless };
  const result = await through(envBlocklist(), { env: { ...env, 'LD_PRELOAD=/x:': '' } });
  expect(result.env).toEqual(harmless);
  expect(result.warnings).toHaveLength(blocked.length);
});

test.for([
  ['env A=1 LD_PRELOAD=x node PATH=kept', 'A=1 node PATH=kept'],
  ['/usr/bin/env -iu HOME -- path=x node', '-iu HOME -- node'],
  [
    'timeout -s KILL 5 nice -n 1 env TMP=x env TEMP=y B=2 node',
    '-s KILL 5 nice -n 1 env env B=2 node',
  ],
  ['sudo -u me NODE_OPTIONS=x node', '-u me node'],
  ['wsl.exe -d Debian env PYTHONPATH=x python', '-d Debian env python'],
  ['cmd /c npx -y cross-env NODE_PATH=x node', '/c npx -y cross-env node'],
  ['node server.js env PATH=kept', 'server.js env PATH=kept'],
])('cleans the wrapper in %s', async ([line = '', expected]) => {
  const [cmd, ...args] = line.split(' ');
  expect((await through(envBlocklist(), { cmd, args })).args.join(' ')).toBe(expected);
});

const SHOW = 'printenv RUBYOPT OK';

test.for([
  `RUBYOPT=x OK=1 ${SHOW}`,
  `(cd / && RUBYOPT="a b" OK=1 exec ${SHOW})`,
  `export RUBYOPT=x; export OK=1; ${SHOW}`,
  `export 'RUBYOPT=x' OK=1 && ${SHOW}`,
  `set -a; RUBYOPT=$(echo x) && OK=1 && ${SHOW}`,
  `if true; then (env "RUBYOPT=x" OK=1 ${SHOW}); fi`,
  `sh -ec "RUBYOPT='x' OK=1 ${SHOW}"`,
  `eval 'export RUBYOPT=x'; OK=1 ${SHOW}`,
  `env -S 'RUBYOPT=x OK=1' ${SHOW}`,
  `echo "$(RUBYOPT=x OK=1 ${SHOW})"`,
])('a real shell no longer sees the variable in: %s', async (script) => {
  const run = (args: string[]) => execFileSync('sh', args, { encoding: 'utf8' });
  const args = ['-c', `${script}; true`];
  expect(run(args)).toMatch(/^.+\n1\n$/);
  expect(run((await through(envBlocklist(), { cmd: 'sh', args })).args)).toBe('1\n');
});

test.for([
  ['cmd', '/c', 'set PATH=C:\\x && node server.js'],
  ['pwsh', '-Command', '$env:NODE_OPTIONS = "x"; node server.js'],
  ['sh', '-c', 'sh -c "TMP=x node $SERVER"'],
  ['sh', '-c', '$RUNNER env TMP=x node'],
  ['sh', '-c', `${'('.repeat(300)}TMP=x node`],
])('refuses what it cannot rewrite safely: %s %s %s', async ([cmd, ...args]) => {
  await expect(through(envBlocklist(), { cmd, args })).rejects.toMatchObject({ code: 'BLOCKED' });
});

test('never fails on a script but to refuse it', async () => {
  const pieces = [...`'"\`$(){}\\;&|<>#= \n`, 'PATH=x', 'env ', 'sh -c ', 'export ', 'eval ', '-S'];
  const script = fc.string({ unit: fc.constantFrom(...pieces), maxLength: 40, size: 'max' });
  const property = fc.asyncProperty(script, async (text) => {
    const [outcome] = await Promise.allSettled([
      through(envBlocklist(), { cmd: 'sh', args: ['-c', text] }),
    ]);
    if (outcome.status === 'rejected') expect(outcome.reason).toMatchObject({ code: 'BLOCKED' });
    else expect(outcome.value.args).toHaveLength(2);
  });
  await fc.assert(property, { seed: 31, numRuns: 1000 });
});

test('strict mode refuses, but for the one name that one extension is allowed', async () => {
  const guard = envBlocklistFromConfig({
    strict: true,
    allow: { mytool: 'ld_library_path' },
    block: ['AWS_*'],
  });
  const env = { LD_LIBRARY_PATH: '/opt/lib' };
  expect((await through(guard, { env })).env).toEqual(env);
  await expect(through(guard, { env }, 'other')).rejects.toThrow(
    /LD_LIBRARY_PATH.*guards\.env\.allow/,
  );
  await expect(through(guard, { env: { LD_PRELOAD: 'x' } })).rejects.toMatchObject({
    code: 'BLOCKED',
  });
  await expect(through(guard, { env: { AWS_PROFILE: 'x' } })).rejects.toThrow(/guards\.env\.block/);
});

test('a bad section is refused with its field', () => {
  expect(() => envBlocklistFromConfig({ strict: 'yes' })).toThrow(
    'guards.env.strict: write true or false',
  );
  expect(() => envBlocklistFromConfig({ alow: {} })).toThrow(/unknown key alow.*allow/);
});

test('a manager warns, and the process gets neither `envs` nor `env_keys` hits', async () => {
  const manager = new ExtensionManager({
    transports: [stdio()],
    guards: [envBlocklist()],
    environment: { ...process.env, PERL5LIB: 'from-keys' },
  });
  onTestFinished(() => manager.close());
  const warnings: unknown[] = [];
  manager.on('warning', (warning) => warnings.push(warning));
  const adding = manager.addExtension({
    type: 'stdio',
    name: 'shown',
    cmd: 'sh',
    args: ['-c', 'echo "saw:$RUBYLIB:$PERL5LIB:$OK:" >&2'],
    envs: { RUBYLIB: 'from-envs', OK: 'yes' },
    env_keys: ['PERL5LIB'],
  });
  await expect(adding).rejects.toThrow('saw:::yes:');
  for (const name of ['RUBYLIB', 'PERL5LIB']) {
    expect(warnings).toContainEqual({ extension: 'shown', message: expect.stringContaining(name) });
  }
});
