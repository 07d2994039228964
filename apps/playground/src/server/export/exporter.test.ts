import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseConfig } from '@toolyard/config';
import { memorySecretStore } from '@toolyard/core';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { stringify } from 'yaml';
import { runFile, runText } from '../../../test/running-set.js';

const SECRET = 'q8Zk41mmB7x9aa77';
const text = fc
  .array(
    fc.constantFrom(
      ...['a', 'length', 'true', '007', '1.10', ' ', ': ', ' #', '"', "'", '\\', 'é', '$$', '-'],
      ...[SECRET, `postgres://app:${SECRET}@db/x`, `--token=${SECRET}`, '--password', 'Bearer '],
      ...['${env:STORED}', '${env:STORED:-b}', '${env:UNSET:-c}', '${env:MODE:-d}'],
    ),
    { minLength: 1, maxLength: 3 },
  )
  .map((parts) => parts.join(''));
const texts = (...names) => fc.dictionary(fc.constantFrom(...names), text, { maxKeys: 3 });
const common = { envs: texts('MODE', 'API_KEY', 'DATABASE_URL', 'a-b'), description: text };
const fields = fc.oneof(
  fc.record({ ...common, cmd: fc.constant('run'), args: fc.array(text, { maxLength: 4 }) }),
  fc.record({
    ...common,
    uri: text.map((it) => `https://h.example/mcp?api_key=${it}`),
    headers: texts('Authorization', 'X-Team', 'Accept'),
  }),
  fc.record({
    type: fc.constant('inline_python'),
    code: text.map((it) => `sort_key = "length"\nif token:\n\tprint(${it})  \n`),
  }),
);
const name = fc.constantFrom('db', 'Db', 'db api', 'no', '12', 'x: y');
const step = fc.record({
  action: fc.constantFrom('add', 'edit', 'rename', 'remove', 'disable', 'enable', 'save'),
  target: fc.nat(),
  name,
  fields,
});

async function take({ entries, manager, exporter, file }, { action, target, name, fields }) {
  const all = entries.running();
  const old = all[target % all.length]?.name;
  if (action === 'save') return exporter.saveTo(file, true);
  if (action === 'add' || old === undefined) return refused(entries.save({ ...fields, name }));
  if (action === 'remove') return entries.remove(old);
  if (action === 'disable') return manager.disableExtension(old);
  if (action === 'enable') return refused(manager.enableExtension(old));
  const edited = action === 'edit' ? { ...fields, name: old } : { ...entries.show(old), name };
  return refused(entries.save(edited, { replacing: old }));
}

/** A taken name, or a reference that cannot be resolved, is refused and changes nothing. */
const refused = (saving) =>
  saving.catch(({ code }) => expect(['NAME_CONFLICT', 'CONFIG_INVALID']).toContain(code));

test.each([
  ['YAML', (extensions) => stringify({ extensions })],
  ['JSON', (extensions) => JSON.stringify({ extensions }, undefined, 2)],
])('whatever is done to a %s config, each export runs as it did', async (_, format) => {
  const first = fc.dictionary(fc.constantFrom('db', 'no', 'web'), fields);
  const property = fc.asyncProperty(first, fc.array(step, { maxLength: 6 }), async (set, steps) => {
    const secrets = memorySecretStore({ STORED: 'kept', DB_API_KEY: 'another' });
    const yard = await runText(format(set), undefined, secrets);
    for (const one of steps) await take(yard, one);

    const copy = await yard.exporter.saveAsNew(true);
    const withoutCode = parseConfig(readFileSync(copy.file)).extensions.map(
      ({ code, description, ...rest }) => rest,
    );
    expect(JSON.stringify(withoutCode)).not.toMatch(`app:${SECRET}`);
    expect((await runFile(copy.file, secrets)).running()).toEqual(yard.running());
    await yard.exporter.saveTo(yard.file, true);
    expect((await runFile(yard.file, secrets)).running()).toEqual(yard.running());
    expect(await secrets.get('DB_API_KEY')).toBe('another');
  });
  await fc.assert(property, { seed: 1, numRuns: 30 });
});

test('a variable stands for all of the value that it is named after', async () => {
  const url = 'postgres://app:hunter2@db/x';
  const extensions = {
    db: { cmd: 'a', args: ['--token=abc', url], envs: { DATABASE_URL: url, MODE: 'fast' } },
    web: { uri: 'https://h.example/', headers: { Authorization: 'Bearer abc' } },
  };
  const { exporter, secrets } = await runText(stringify({ extensions }));
  const { file, notes } = await exporter.saveAsNew(false);
  expect(parseConfig(readFileSync(file)).extensions).toMatchObject([
    {
      args: ['--token=${env:DB_TOKEN}', '${env:DB_ARGS}'],
      envs: { DATABASE_URL: '${env:DB_DATABASE_URL}', MODE: 'fast' },
    },
    { headers: { Authorization: '${env:WEB_AUTHORIZATION}' } },
  ]);
  expect(notes).toEqual([expect.stringMatching(/Set these variables: DB_TOKEN, DB_ARGS, /)]);
  expect(await secrets.get('DB_DATABASE_URL')).toBeUndefined();
  await exporter.saveAsNew(true);
  expect(await secrets.get('DB_DATABASE_URL')).toBe(url);
});

test('a secret that no reference can stand for stays in a file, and off the page', async () => {
  const extensions = {
    own: { type: 'custom', login: { password: 'hunter2' } },
    py: { type: 'inline_python', code: `KEY = "${SECRET}"` },
  };
  const store = { redis: 'redis://:swordfish@cache' };
  const { exporter } = await runText(stringify({ extensions, store }));
  const { text } = await exporter.preview();
  expect(text).toMatch(/in place of the \*\*\* in: own.login.password\n# Code .*: py\n/);
  expect(text).not.toMatch(/hunter2|swordfish/);
  const saved = parseConfig(readFileSync((await exporter.saveAsNew(false)).file));
  expect(saved.extensions).toMatchObject(Object.values(extensions));
  expect(saved.sections.store).toEqual({ redis: '${env:STORE_REDIS}' });
});

test('paths and packages that count from the config are found from any folder', async () => {
  const sections = {
    plugins: { paths: ['./one', '~/two'], scan: 'many' },
    transports: ['./own.mjs', { package: 'near' }, 'unknown'],
    guards: { malware: { offline: 'advisories' } },
  };
  const { exporter, file } = await runText(stringify(sections));
  const beside = (path) => join(file, '..', path);
  mkdirSync(beside('node_modules/near'), { recursive: true });
  writeFileSync(beside('node_modules/near/package.json'), '{}');
  expect(parseConfig((await exporter.preview()).text).sections).toEqual({
    plugins: { paths: [beside('one'), '~/two'], scan: beside('many') },
    transports: [
      beside('own.mjs'),
      { package: beside('node_modules/near') },
      beside('node_modules/unknown'),
    ],
    guards: { malware: { offline: beside('advisories') } },
  });
});

describe('saving to the config file', () => {
  const YAML = `# My servers
extensions:
    # The database
    db:
        command: run # on PATH
        args:
            # first
            - 007
            - --fast # second
        env:
            API_KEY: hunter2 # the old key
            VERSION: 1.10

    gone: { cmd: other }
    broken: { comand: typo }
policy: {} # none yet
`;

  test.each([
    ['as it is', (it) => it],
    ['with a mark and CRLF', (it) => `\uFEFF${it.replaceAll('\n', '\r\n')}`],
  ])('changes only what was changed in a file %s', async (_, saved) => {
    const { entries, exporter, manager, file } = await runText(saved(YAML));
    await exporter.saveTo(file, true);
    expect(readFileSync(file, 'utf8')).toBe(saved(YAML));

    const shown = entries.show('db');
    const envs = { ...shown.envs, NEW_TOKEN: 'swordfish' };
    const edited = { ...shown, name: 'data', cmd: 'start', args: ['-v', ...shown.args], envs };
    await entries.save(edited, { replacing: 'db' });
    await entries.remove('gone');
    await manager.disableExtension('data');
    await exporter.saveTo(file, true);
    const expected = YAML.replace('db:', 'data:')
      .replace('run', 'start')
      .replace('# first\n', '# first\n            - -v\n')
      .replace(/1\.10\n[\s\S]*}\n(?=.*broken)/, () =>
        ['1.10', '            NEW_TOKEN: ${env:DATA_NEW_TOKEN}', '        enabled: false\n'].join(
          '\n',
        ),
      );
    expect(readFileSync(file, 'utf8')).toBe(saved(expected));

    await manager.enableExtension('data');
    await exporter.saveTo(file, true);
    expect(readFileSync(file, 'utf8')).toBe(saved(expected.replace('false', 'true')));
  });

  test('keeps the comments of JSON', async () => {
    const json =
      '{\n  // Mine\n  "extensions": {\n    "db": {\n      "cmd": "run" // here\n    }\n  }\n}\n';
    const { entries, exporter, file } = await runText(json, 'toolyard.json');
    await entries.save({ name: 'data', cmd: 'start' }, { replacing: 'db' });
    await exporter.saveTo(file, true);
    expect(readFileSync(file, 'utf8')).toBe(json.replace('db', 'data').replace('run', 'start'));
  });

  test('keeps what an editor has changed meanwhile, and refuses to write over it', async () => {
    const { entries, exporter, file } = await runText(YAML);
    writeFileSync(file, YAML.replace('other', 'edited'));
    await entries.save({ name: 'new', cmd: 'run' });
    await exporter.saveTo(file, true);
    const saved = readFileSync(file, 'utf8');
    expect(saved).toMatch(/cmd: edited[\s\S]*new:/);
    await entries.remove('gone');
    await expect(exporter.saveTo(file, true)).rejects.toThrow('"gone" was changed in the file too');
    writeFileSync(file, `${saved}\n  - [`);
    await expect(exporter.saveTo(file, true)).rejects.toThrow('not valid YAML');
    expect(readFileSync(file, 'utf8')).toBe(`${saved}\n  - [`);
  });

  test('follows a merge key, passes no change on through it, and keeps its anchor', async () => {
    const shared = 'extensions:\n  a: &a\n    cmd: run\n  b:\n    <<: *a\n';
    const { entries, exporter, file } = await runText(shared);
    await entries.save({ ...entries.show('b'), timeout: 5 }, { replacing: 'b' });
    await exporter.saveTo(file, true);
    expect(readFileSync(file, 'utf8')).toBe(`${shared}    timeout: 5\n`);
    await entries.save({ name: 'a', cmd: 'start' }, { replacing: 'a' });
    await exporter.saveTo(file, true);
    expect(parseConfig(readFileSync(file)).extensions).toMatchObject([
      { cmd: 'start' },
      { cmd: 'run' },
    ]);

    const other = await runText(shared);
    await other.entries.remove('a');
    await expect(other.exporter.saveTo(other.file, true)).rejects.toThrow('share a YAML anchor');
  });

  test.each([
    ['claude.json', '{ "mcpServers": {} }'],
    ['config.yaml', 'GOOSE_MODEL: a\nextensions: {}'],
    ['config.toml', '[mcp_servers.a]\ncommand = "run"'],
  ])('is not offered for %s', async (name, content) => {
    const { exporter, file } = await runText(content, name);
    expect((await exporter.preview()).whyNotToFile).toMatch('own format');
    await expect(exporter.saveTo(file, true)).rejects.toThrow('own format');
  });

  test.each(['', '# Nothing yet\n', 'extensions: # none\n', 'extensions: {}\n'])(
    'adds the first entry to %j',
    async (content) => {
      const { entries, exporter, file, running } = await runText(content);
      await entries.save({ name: 'a', cmd: 'run' });
      await exporter.saveTo(file, true);
      expect((await runFile(file)).running()).toEqual(running());
      expect(readFileSync(file, 'utf8')).toContain(/#.*/.exec(content)?.[0] ?? 'extensions:\n');
    },
  );
});
