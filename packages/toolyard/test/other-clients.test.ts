import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { memoryStore } from '@toolyard/core';
import { expect, onTestFinished, test } from 'vitest';
import { createToolyard } from '../src/index.js';
import { project } from './project.js';

async function toolsOf(options): Promise<string[]> {
  const toolyard = await createToolyard({
    store: memoryStore(),
    onUnheardWarning() {},
    ...options,
  });
  onTestFinished(() => toolyard.close());
  await toolyard.ready();
  return (await toolyard.listTools()).map(({ name }) => name);
}

const SSE = `export default {
  apiVersion: 1,
  type: 'sse',
  config: { '~standard': { validate: (value) => ({ value }) } },
  connect: async () => ({
    listTools: async () => [{ name: 'mine', inputSchema: { type: 'object' } }],
    close: async () => {},
  }),
};`;

test("the user's own transport for sse is used, from the options or from the config", async () => {
  const { folder } = project();
  const path = join(folder, 'sse.mjs');
  writeFileSync(path, SSE);
  const transports = [(await import(path)).default];
  const entries = { a: { type: 'sse', url: 'http://127.0.0.1:9/sse' } };
  for (const options of [
    { config: { extensions: entries }, transports },
    { config: { mcpServers: entries }, transports },
    { config: { extensions: entries, transports: [path] } },
    { config: { mcpServers: entries, transports: [path] } },
  ]) {
    expect(await toolsOf(options)).toEqual(['a__mine']);
  }
});

test("doctor passes a Goose config that has Goose's own extensions and plugins", async () => {
  const { write, server, run } = project();
  write({
    plugins: { '/home/u/.agents/plugins/p': { enabled: true } },
    extensions: {
      a: server('a'),
      computercontroller: { type: 'builtin', bundled: true },
      chatrecall: { type: 'platform' },
    },
  });
  const { status, json } = await run('doctor', '--json');
  const leftOut = { severity: 'warning', message: expect.stringContaining("Goose's own") };
  expect({ status, ...json }).toMatchObject({
    status: 0,
    extensions: [{ name: 'a', state: 'ready' }],
    findings: [leftOut, leftOut],
  });
});

test("the working directory chooses the project of Claude Code's file", async () => {
  const { folder, server } = project();
  const { cmd: command, args, envs: env } = server('a');
  const config = join(folder, '.claude.json');
  const projects = { [folder]: { mcpServers: { a: { command, args, env } } } };
  writeFileSync(config, JSON.stringify({ projects }));
  expect(await toolsOf({ config, workingDirectory: folder })).toContain('a__mirror');
  expect(await toolsOf({ config })).toEqual([]);
});
