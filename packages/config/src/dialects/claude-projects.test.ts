import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { scratchFolder } from '../../../../test-support/scratch.js';
import { parseConfig } from '../index.js';

function read(project: string, workingDirectory: string) {
  const content = {
    mcpServers: { both: { command: 'user' }, off: { command: 'user' } },
    projects: {
      [project]: {
        mcpServers: { both: { command: 'project' }, own: { command: 'project' } },
        disabledMcpServers: ['off'],
      },
      '/elsewhere': { mcpServers: { far: { command: 'far' } }, disabledMcpServers: ['both'] },
      '/empty': { mcpServers: {}, allowedTools: [] },
    },
  };
  const { extensions, problems } = parseConfig(content, { file: '.claude.json', workingDirectory });
  return {
    servers: extensions.map(({ name, cmd, enabled }) => `${name} ${cmd} ${enabled}`),
    messages: problems.map(({ message }) => message),
  };
}

const IN_PROJECT = ['both project true', 'off user false', 'own project true'];

test("a project's servers and switches hold in its folder, and other projects are named", () => {
  expect(read('/shop', '/shop')).toEqual({
    servers: IN_PROJECT,
    messages: [expect.stringMatching(/"projects" are left out: "far" of "\/elsewhere"\./)],
  });
});

test('they hold anywhere in its Git repository', () => {
  const project = scratchFolder();
  mkdirSync(join(project, '.git'));
  expect(read(project, join(project, 'src', 'deep')).servers).toEqual(IN_PROJECT);
});

test("outside every project only the user's servers are read", () => {
  expect(read('/shop', '/shopping')).toEqual({
    servers: ['both user true', 'off user true'],
    messages: [expect.stringMatching(/"both" of "\/shop", "own" of "\/shop", "far" of/)],
  });
});
