// Shows that filling in only a form's required fields sends exactly those, for every tool in a JSON
// file. It drives the built playground in Chromium, and compares with what a stdio server receives.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';
import { isDeepStrictEqual } from 'node:util';
import { chromium } from 'playwright-core';
import { fillRequired } from './fill-required.mjs';

const USAGE = `Usage: node apps/playground/scripts/check-forms.mjs PATH
PATH is a JSON file with MCP tools at any depth, or a folder of such files.
Set CHROMIUM_PATH unless Chromium is /usr/bin/chromium.`;
const beside = (path) => fileURLToPath(new URL(path, import.meta.url));

function toolsIn(value) {
  if (typeof value !== 'object' || value === null) return [];
  return value.inputSchema ? [value] : Object.values(value).flatMap(toolsIn);
}

function readTools(path) {
  if (!statSync(path).isDirectory()) return toolsIn(JSON.parse(readFileSync(path, 'utf8')));
  const files = readdirSync(path).filter((name) => name.endsWith('.json'));
  return files.flatMap((name) => readTools(join(path, name)));
}

/** Tools of different servers may share a name, so each is served under its index. */
function serve(tools, home) {
  const [list, config] = [join(home, 'tools.json'), join(home, 'toolyard.yaml')];
  const served = tools.map(({ inputSchema }, index) => ({ name: `t${index}`, inputSchema }));
  const echo = { cmd: process.execPath, args: [beside('../test/echo-server.mjs'), list] };
  writeFileSync(list, JSON.stringify(served));
  writeFileSync(config, JSON.stringify({ extensions: { echo }, guards: { malware: false } }));
  return spawn(process.execPath, [beside('../dist/main.js'), '--no-open', '--config', config], {
    env: { ...process.env, TOOLYARD_HOME: home, TOOLYARD_KEYRING: 'off' },
    stdio: ['ignore', 'pipe', 'inherit'],
  });
}

async function addressOf({ stdout }) {
  for await (const line of createInterface({ input: stdout }))
    if (line.includes('http:')) return line.slice(line.indexOf('http:')).split(' ')[0];
  throw new Error('The playground did not start. Build it with `npm run setup`.');
}

/** Resolves with the number of inputs that were filled in, or rejects with what went wrong. */
async function check(page, name, schema) {
  await page.evaluate((item) => location.replace(`#tools?item=${item}`), name);
  const panel = page.locator(`section[aria-label="${name}"]`);
  const { entered, inputs } = await fillRequired(panel, schema);
  await panel.getByRole('button', { name: 'Run', exact: true }).click();
  const outcome = panel.locator('[aria-label="Result"]').locator('pre, [role="alert"]');
  const text = await outcome.first().textContent();
  const got = text.startsWith('got ') ? JSON.parse(text.slice(4)).params.arguments : text;
  if (isDeepStrictEqual(got, entered)) return inputs;
  throw new Error(`entered ${JSON.stringify(entered)}, but got ${JSON.stringify(got)}`);
}

const [path] = process.argv.slice(2);
const tools = path ? readTools(path) : [];
if (tools.length === 0) {
  console.error(USAGE);
  process.exit(2);
}
const home = mkdtempSync(join(tmpdir(), 'toolyard-forms-'));
const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM_PATH ?? '/usr/bin/chromium',
  args: ['--disable-gpu', '--disable-background-networking'],
});
const playground = serve(tools, home);
const exited = once(playground, 'exit');
try {
  const page = await browser.newPage();
  await page.goto(await addressOf(playground));
  let [exact, inputs] = [0, 0];
  for (const [index, { name, inputSchema }] of tools.entries()) {
    try {
      inputs += await check(page, `echo__t${index}`, inputSchema);
      exact++;
    } catch (error) {
      console.log(`${name}: ${error.message}`);
    }
  }
  console.log(
    `${exact} of ${tools.length} forms sent exactly what was entered (${inputs} values).`,
  );
  process.exitCode = exact === tools.length ? 0 : 1;
} finally {
  await browser.close();
  playground.kill('SIGINT');
  await exited;
  rmSync(home, { recursive: true, force: true });
}
