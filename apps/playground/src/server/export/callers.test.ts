import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { runText } from '../../../test/running-set.js';

const ENTRIES = {
  crm: {
    uri: 'https://crm.example/${caller:TEAM:-all}/mcp?token=${literal:se$cret-in-uri}',
    per: 'session',
    max_instances: 7,
    headers: {
      Authorization: 'Bearer ${caller:TOKEN}',
      'X-Api-Key': '${caller:USER}:${literal:pa$$word-of-host}',
      'X-Token': '${caller:OTHER:-default-s3cret}',
    },
  },
  local: {
    cmd: 'run',
    args: ['--password', '${literal:arg-${s3cret}', '${literal:$}{env:HOME}'],
    envs: {
      TOKEN: 'token-of-host',
      API_TOKEN: '${caller:TOKEN}',
      KEY: '${literal:a$b-s3cret-key}',
    },
  },
  robot: {
    uri: 'https://robot.example/mcp',
    grant: 'client_credentials',
    client_id: 'robot',
    client_secret_key: 'ROBOT',
  },
};
const SECRETS = /cret-in-uri|word-of-host|s3cret|token-of-host/;
const caller = { id: 'alice' };

async function asAlice(set: Awaited<ReturnType<typeof runText>>) {
  for (const name of ['TOKEN', 'USER'])
    await set.manager.setCredential(name, `her-${name}`, { caller });
  await set.manager.listTools({ caller });
  return set.started;
}

async function typedIn() {
  process.env.ROBOT = 'robot-key';
  const set = await runText('extensions: {}\n');
  for (const [name, entry] of Object.entries(ENTRIES)) await set.entries.save({ name, ...entry });
  return set;
}

test("an editor sees a caller's references and no literal, and gives both back unchanged", async () => {
  const { entries, masker } = await typedIn();
  const before = entries.running();
  const shown = before.map(({ name }) => entries.show(name));
  expect(JSON.stringify(shown)).not.toMatch(SECRETS);
  expect(shown).toMatchObject([
    {
      per: 'session',
      max_instances: 7,
      headers: {
        Authorization: 'Bearer ${caller:TOKEN}',
        'X-Api-Key': '${caller:USER}***',
        'X-Token': '${caller:OTHER:-***}',
      },
    },
    { envs: { API_TOKEN: '${caller:TOKEN}' } },
    { grant: 'client_credentials' },
  ]);
  for (const entry of shown) await entries.save(entry, { replacing: entry.name });
  expect(entries.running()).toEqual(before);
  expect(masker.mask('It said a$b-s3cret-key.')).toBe('It said ***.');
});

test('a saved file gives a caller what the entries did, and the download has no secret', async () => {
  const set = await typedIn();
  const download = JSON.stringify(await set.exporter.preview());
  expect(download).not.toMatch(SECRETS);
  expect(download).toContain('${caller:TEAM:-all}');

  await set.exporter.saveTo(set.file, true);
  const text = readFileSync(set.file, 'utf8');
  expect(text.replace('${caller:OTHER:-default-s3cret}', '')).not.toMatch(SECRETS);
  const expected = await asAlice(set);
  expect(expected.crm.headers['X-Api-Key']).toBe('her-USER:pa$$word-of-host');
  const again = await asAlice(await runText(text, 'toolyard.yaml', set.secrets));
  for (const name of Object.keys(ENTRIES)) expect(again[name]).toEqual(expected[name]);
});
