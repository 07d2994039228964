// Measures what a script adds to a call, and what one job costs a model with and without code mode.
import assert from 'node:assert/strict';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { codeMode } from '@toolyard/code-mode';
import { ExtensionManager } from '@toolyard/core';
import { aiSdkTools } from '@toolyard/models/ai-sdk';
import { searchMode } from '@toolyard/search';
import { stdio } from '@toolyard/transport-stdio';
import { lateOf, ORDERS, PROMPT, TURNS } from './code-mode/job.js';
import { converse } from './code-mode/scripted-model.js';
import { describeMachine } from './machine.js';
import { scriptOf } from './servers/reference-servers.js';
import { median } from './statistics.js';

const TARGET_MS = 50;
const [WARM_UP, ROUNDS] = [20, 200];
const VIEWS = { plain: (manager: ExtensionManager) => manager, search: searchMode, code: codeMode };

/** Runs `work` with the reference servers for files and memory, in a new folder that has the orders. */
async function withServers<Value>(
  work: (manager: ExtensionManager, folder: string) => Promise<Value>,
) {
  const cwd = mkdtempSync(join(tmpdir(), 'toolyard-bench-'));
  const manager = new ExtensionManager({ transports: [stdio()] });
  try {
    writeFileSync(join(cwd, 'orders.json'), JSON.stringify(ORDERS));
    const envs = { MEMORY_FILE_PATH: join(cwd, 'memory.jsonl') };
    for (const name of ['filesystem', 'memory']) {
      const args = [scriptOf(name), cwd];
      await manager.addExtension({ type: 'stdio', name, cmd: process.execPath, args, cwd, envs });
    }
    return await work(manager, cwd);
  } finally {
    await manager.close();
    rmSync(cwd, { recursive: true });
  }
}

async function overhead(manager: ExtensionManager): Promise<boolean> {
  const name = 'filesystem__list_allowed_directories';
  const code = `const { content }: ToolResult = await tools.${name}({}); return content[0].text;`;
  const mode = codeMode(manager);
  const expected = (await manager.callTool(name)).content[0]?.text;
  async function time(view: Pick<typeof mode, 'callTool'>, tool: string, args = {}) {
    const began = performance.now();
    const { content } = await view.callTool(tool, args);
    const ms = performance.now() - began;
    assert.equal(content[0]?.text, expected);
    return ms;
  }
  const added: number[] = [];
  for (let round = 0; round < WARM_UP + ROUNDS; round++)
    added.push((await time(mode, 'run_code', { code })) - (await time(manager, name)));
  const warm = added.slice(WARM_UP).sort((a, b) => a - b);
  const [first, middle, high] = [added[0], median(warm), warm[Math.ceil(ROUNDS * 0.95) - 1]].map(
    (ms) => ms?.toFixed(1),
  );
  const isMet = median(warm) < TARGET_MS;
  console.log(
    `\nA TypeScript script with one call, less that call made directly, ${ROUNDS} rounds:`,
  );
  console.log(
    `median ${middle} ms, 95th percentile ${high} ms; the first of a process ${first} ms`,
  );
  console.log(
    `Target, a warm script's overhead under ${TARGET_MS} ms: ${isMet ? 'met' : 'missed'}`,
  );
  return isMet;
}

async function job(mode: keyof typeof VIEWS, manager: ExtensionManager, folder: string) {
  const tools = await aiSdkTools(VIEWS[mode](manager));
  const { answer, cost } = await converse(PROMPT, tools, TURNS[mode]());
  const ids = lateOf(ORDERS).map(({ id }) => id);
  const lines = (file: string) => readFileSync(join(folder, file), 'utf8').trim().split('\n');
  assert.equal(answer, `${ids.length} orders are late.`);
  assert.deepEqual(lines('late.txt'), ids);
  assert.deepEqual(
    lines('memory.jsonl').map((line) => JSON.parse(line).name),
    ids,
  );
  const { turns, input, definitions, output } = cost;
  console.log(`| ${[mode, turns, input, definitions, output].join(' | ')} |`);
}

console.log(describeMachine());
process.exitCode = (await withServers(overhead)) ? 0 : 1;
console.log(
  `\nThe job, with ${ORDERS.length} orders of which ${lateOf(ORDERS).length} are late: ${PROMPT}`,
);
console.log(
  'The model is scripted. Tokens are those of o200k_base in the real messages, with no caching.\n',
);
console.log('| Mode | Turns | Input tokens | Of those, definitions | Output tokens |\n|-|-|-|-|-|');
for (const mode of ['plain', 'search', 'code'] as const)
  await withServers((manager, folder) => job(mode, manager, folder));
