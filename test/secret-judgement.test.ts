import { maskConfig, parseConfig } from '@toolyard/config';
import { expect, test } from 'vitest';
import { possibleSecrets } from '../apps/playground/src/server/secrets/likely-secrets.js';
import { harness } from '../packages/core/test/fakes.js';

test.each([
  ['MAX_TOKENS', '4096', false],
  ['SORT_KEY', 'name', false],
  ['AUTH_MODE', 'basic', false],
  ['PGPASSWORD', 'hunter', true],
  ['PIN', '4711', true],
  ['GITHUB_PAT', 'short', true],
  ['SESSION_COOKIE', 'crumb', true],
  ['ACME', 'q8Zk41mmB7x9aaQw3', true],
])(
  '%s=%s is a secret to the manager, a shown config and the playground alike: %s',
  async (name, value, secret) => {
    const envs = { [name]: value };
    const { add, manager } = harness();
    await add('a', { envs });
    const config = parseConfig({ extensions: { a: { type: 'stdio', cmd: 'node', envs } } });
    expect({
      manager: manager.redact(value) !== value,
      config: maskConfig(config).extensions[0].envs[name] !== value,
      playground: possibleSecrets(config.extensions[0]).includes(value),
    }).toEqual({ manager: secret, config: secret, playground: secret });
  },
);
