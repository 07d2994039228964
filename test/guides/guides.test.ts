import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { type AddressInfo, createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { needProgram } from '../../test-support/programs.js';
import { ROOT } from '../outside-workspace/npm.js';
import { copyProject, newDesk, npmSettings } from './desk.js';
import { type Desk, follow } from './follow.js';
import { startModelApi } from './model-api.js';
import { type Step, stepsOf } from './steps.js';

const timeout = 600_000;
const NEEDS: Record<string, string[]> = {
  'lock-and-sandbox.md': ['bwrap'],
  'multi-user.md': ['curl'],
};

let shared: string;
let npmrc: string;
/** The folder in which each install has been done, by its commands. */
const installs = new Map<string, string>();

beforeAll(() => {
  shared = mkdtempSync(join(tmpdir(), 'toolyard-guides-'));
  npmrc = npmSettings(join(shared, 'npm'));
});
afterAll(() => rmSync(shared, { recursive: true, force: true }));

async function freePort(): Promise<number> {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  await once(server.close(), 'close');
  return port;
}

/** Does the steps up to the install of the tarballs, or copies what the very same ones have made. */
async function install(steps: Step[], desk: Desk): Promise<Step[]> {
  const count = steps.findIndex((step) => 'command' in step && /tarballs/.test(step.command)) + 1;
  const key = JSON.stringify(steps.slice(0, count).map((step) => ({ ...step, line: 0 })));
  const done = installs.get(key);
  if (done) {
    copyProject(done, desk.folder);
  } else {
    await follow(steps.slice(0, count), desk);
    const kept = join(shared, `install-${installs.size}`);
    copyProject(desk.folder, kept);
    installs.set(key, kept);
  }
  return steps.slice(count);
}

/** A reader changes two things in a page: the path of the clone, and a port that may be in use. */
async function followPage(markdown: string): Promise<void> {
  const steps = stepsOf(
    markdown
      .replace(/\b3000\b/g, String(await freePort()))
      .replaceAll('path/to/clone/', `'${ROOT}'`),
  );
  expect(steps.some((step) => 'shown' in step)).toBe(true);
  const desk = await newDesk();
  desk.env.OPENAI_BASE_URL = await startModelApi();
  writeFileSync(join(desk.env.HOME, '.npmrc'), npmrc);
  const rest = await install(steps, desk);
  try {
    await follow(rest, desk);
  } catch (error) {
    // A daemon outlives its shell, and the page has not come to stopping it.
    const stop = [join(ROOT, 'packages/toolyard/bin/toolyard.js'), 'daemon', 'stop', '--all'];
    onTestFinished(async () => void (await promisify(execFile)(process.execPath, stop, desk)));
    throw error;
  }
}

test.for(readdirSync('docs/guides'))('%s works word for word', { timeout }, (name, context) => {
  for (const program of ['bash', ...(NEEDS[name] ?? [])]) needProgram(context, program);
  return followPage(readFileSync(join('docs/guides', name), 'utf8'));
});

test("so does the README's example", { timeout }, (context) => {
  needProgram(context, 'bash');
  // Its first block is for the clone, and runs these very tests. Blank lines keep the lines' numbers.
  const readme = readFileSync('README.md', 'utf8');
  return followPage(readme.replace(/```sh\nnpm start.*?```/s, (block) => block.replace(/./g, '')));
});
