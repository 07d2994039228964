import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { addNext, projectWithEverything } from './installs.js';
import { run } from './npm.js';
import { addPrograms } from './servers.js';

const timeout = 600_000;
const patiently = { timeout: 240_000, interval: 200 };

const ROUTE = `
  import { codeMode } from '@toolyard/code-mode';
  import { getToolyard } from '../../lib/toolyard.js';

  export async function GET() {
    const manager = await getToolyard();
    const results = await Promise.all([
      manager.callTool('own__version'),
      manager.callTool('local__echo', { text: 'piped' }),
      manager.callTool('text__greet', { name: 'plugin' }),
      codeMode(manager).callTool('run_code', { code: 'return 6 * 7;' }),
    ]);
    return new Response(results.map(({ content }) => content[0].text).join(' '));
  }`;

const library = (version: string, extensions: object) => `
  import { platformTool } from '@toolyard/transport-platform';
  import { sharedToolyard } from 'toolyard';

  const tools = [platformTool({ name: 'version', description: 'Tells it.', run: () => '${version}' })];
  export const getToolyard = sharedToolyard('app', {
    config: ${JSON.stringify({ extensions, plugins: { paths: ['text.greet'] } })},
    platforms: [{ name: 'own', description: 'Our own.', create: () => ({ tools }) }],
  });`;

/** Starts `next dev`. Gives its URL, and what it has printed. */
async function nextDev(project: string) {
  // Next.js would ask npm's registry for its latest version.
  const offline = 'data:text/javascript,globalThis.fetch=()=>Promise.reject(Error())';
  const env = {
    ...process.env,
    HOME: project,
    NODE_ENV: 'development',
    NEXT_TELEMETRY_DISABLED: '1',
  };
  const args = ['node_modules/next/dist/bin/next', 'dev', '--hostname', '127.0.0.1', '--port', '0'];
  const next = spawn(process.execPath, args, {
    cwd: project,
    env: { ...env, NODE_OPTIONS: `--import=${offline}` },
  });
  const exited = once(next, 'exit');
  const stop = async (): Promise<void> => {
    next.kill();
    await exited;
  };
  onTestFinished(stop);
  let output = '';
  const print = (text: Buffer): void => {
    output += text;
  };
  for (const stream of [next.stdout, next.stderr]) stream.on('data', print);
  await expect.poll(() => output, patiently).toContain('Ready');
  return { url: /http:\/\/127\.0\.0\.1:\d+/.exec(output)[0], output: () => output, stop };
}

test('next dev keeps one set of servers over saves, and uses what was saved', {
  timeout,
}, async () => {
  const project = await projectWithEverything();
  await addNext(project);
  await run(project, 'node_modules/.bin/toolyard', 'new', 'plugin', 'text.greet');
  const { local, started, running } = addPrograms(project);
  const save = (path: string, text: string): void => {
    mkdirSync(dirname(join(project, path)), { recursive: true });
    writeFileSync(join(project, path), text);
  };
  const extensions = { local, own: { type: 'platform' } };
  save(
    'next.config.js',
    'export default { agentRules: false, experimental: { agentUpgrade: false } };',
  );
  save('app/tools/route.js', ROUTE);
  save('lib/toolyard.js', library('first', extensions));

  const { url, output, stop } = await nextDev(project);
  const answer = async () => (await fetch(`${url}/tools`)).text();
  for (const text of await Promise.all([answer(), answer()]))
    expect(text, output()).toBe('first piped {"greeting":"Hello, plugin!"} 42');

  for (const version of ['second', 'third']) {
    save('lib/toolyard.js', library(version, extensions));
    await expect.poll(answer, patiently).toContain(`${version} piped`);
  }
  expect(started()).toHaveLength(1);

  const edited = { ...extensions, local: { ...local, envs: { EDITED: 'yes' } } };
  save('lib/toolyard.js', library('fourth', edited));
  await expect.poll(answer, patiently).toContain('fourth piped');
  await expect.poll(started, patiently).toHaveLength(2);
  await expect.poll(running, patiently).toEqual(started().slice(1));
  expect(output()).not.toMatch(/Module not found|Warning/);

  await stop();
  await expect.poll(running, patiently).toEqual([]);
});
