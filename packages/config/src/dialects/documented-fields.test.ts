import { describe, expect, test } from 'vitest';
import { AGENTS } from '../../test/clients/agents.js';
import type { Case } from '../../test/clients/client.js';
import { EDITORS } from '../../test/clients/editors.js';
import { formatConfig, parseConfig } from '../index.js';

describe.each([...AGENTS, ...EDITORS])('$name', ({ file, around, entries, settings }) => {
  const read = (content: object) =>
    parseConfig(JSON.stringify(content), {
      file,
      homeFolder: '/home/u',
      workingDirectory: '/project',
    });

  function check(without: object, content: object, { gives, warns = [] }: Case): void {
    const config = read(content);
    const { extensions, problems, sections } = config;
    const messages = problems.map(({ severity, message }) => `${severity}: ${message}`);
    expect(messages).toEqual(warns.map(() => expect.stringMatching(/^warning/)));
    for (const name of warns) expect(messages.join('\n')).toContain(name);
    expect(sections).toEqual({});
    expect(extensions).toHaveLength(1);
    if (!gives) expect(extensions).toEqual(read(without).extensions);
    for (const [key, value] of Object.entries(gives ?? {})) {
      expect(extensions[0]?.[key], key).toEqual(value);
    }
    // What was understood can be kept as a toolyard.yaml.
    expect(parseConfig(formatConfig(config)).extensions).toEqual(extensions);
  }

  for (const [base, cases] of entries) {
    for (const one of cases) {
      const entry = { ...base, ...one.fields };
      test(`the entry ${JSON.stringify(entry)}`, () => check(around(base), around(entry), one));
    }
  }

  const plain = around(entries[0]?.[0] ?? {});
  for (const one of settings) {
    test(`the setting ${JSON.stringify(one.fields)}`, () =>
      check(plain, { ...plain, ...one.fields }, one));
  }
});
