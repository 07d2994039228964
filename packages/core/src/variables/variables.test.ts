import { expect, test } from 'vitest';
import { memorySecretStore } from '../index.js';
import { Redactor } from '../secrets/index.js';
import { expandVariables, findReferences, lookUpSecret } from './index.js';

const environment = { HOST: 'cache', EMPTY: '', NESTED: '${env:HOST}', BOTH: 'inherited' };
const secrets = memorySecretStore({ WORD: 'swordfish', EMPTY: 'stored', BOTH: 'stored' });

test.each([
  ['${env:HOST} ${HOST}', 'cache cache'],
  ['${env:WORD} ${WORD} ${BOTH}', 'swordfish swordfish inherited'],
  ['${env:NONE:-a} ${NONE:-} ${EMPTY:-b} ${WORD:-c}', 'a  b swordfish'],
  ['<${EMPTY}>', '<>'],
  ['redis://:pa$$w$HOST$@${HOST}', 'redis://:pa$$w$HOST$@cache'],
  ['$${HOST} ${NESTED}', '$cache ${env:HOST}'],
])('a setting %s expands to %s', async (text, expanded) => {
  expect(await expandVariables(text, 'a.b', { environment, secrets })).toBe(expanded);
});

test('an unset variable is named, with its field and both ways to set it', async () => {
  await expect(expandVariables('${toString}', 'a.b', { environment })).rejects.toMatchObject({
    code: 'CONFIG_INVALID',
    message:
      'a.b needs the variable toString, which is not set. Set it in the environment, or store it with "toolyard secret set toString".',
  });
});

test('what comes from the store or looks like a secret is masked, and a setting is not', async () => {
  const redactor = new Redactor();
  const sources = { environment: { HOST: 'cache', URL: 'redis://:hunter2@a' }, secrets, redactor };
  const text = await expandVariables('${HOST} ${URL} ${WORD}', 'a.b', sources);
  expect(redactor.text(text)).toBe('cache redis://:***@a ***');
});

test('a key comes from the store if the environment has none, or an empty one', async () => {
  const names = ['BOTH', 'EMPTY', 'WORD', 'NONE'];
  const found = await Promise.all(
    names.map((name) => lookUpSecret(name, { environment, secrets })),
  );
  expect(found).toEqual(['inherited', 'stored', 'swordfish', undefined]);
});

test('a store that cannot be read is not taken for an unset variable', async () => {
  const locked = { get: () => Promise.reject(new Error('the keyring is locked')) };
  await expect(
    expandVariables('${KEY:-none}', 'a.b', { environment, secrets: locked }),
  ).rejects.toThrow('The secret KEY could not be read: the keyring is locked');
});

test('each syntax finds its own forms', () => {
  const text = '${env:A:-x} ${B} $C $$D';
  const names = (['explicit', 'braced', 'all'] as const).map((syntax) =>
    findReferences(text, syntax).map(({ name }) => name),
  );
  expect(names).toEqual([['A'], ['A', 'B'], ['A', 'B', 'C']]);
});
