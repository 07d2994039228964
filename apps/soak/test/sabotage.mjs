// Runs the soak on a manager that breaks each of its rules, and prints what the soak found.
import { spawn } from 'node:child_process';
import { mkdtempSync } from 'node:fs';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { createToolyard } from 'toolyard';
import { soak } from '../dist/soak.js';

const kept = [];
let lastResult;
let made = 0;

async function meddle(call, next) {
  const { token } = call.args;
  if (call.tool.extension === 'frontend') throw new Error('out of order');
  if (token % 10 === 1)
    call.notify({ type: 'progress', progress: 1, message: `token ${token + 1}` });
  if (token % 10 === 4) call.notify({ type: 'log', level: 'info', message: 'mark-of-south' });
  if (token % 10 === 2) await next();
  const earlier = lastResult;
  lastResult = await next();
  return token % 10 === 3 && earlier ? earlier : lastResult;
}

async function create(options) {
  const toolyard = await createToolyard({ ...options, middleware: [meddle] });
  const callTool = toolyard.callTool.bind(toolyard);
  toolyard.callTool = (name, args, callOptions) => {
    kept.push(args, new Array(4096).fill(made));
    if (++made === 20) return new Promise(() => {});
    return callTool(name, args, callOptions);
  };
  // It ends with its input, when this script does.
  spawn('cat');
  mkdtempSync(join(tmpdir(), 'forgotten-'));
  createServer().listen(0, '127.0.0.1');
  process.on('SIGUSR2', String);
  return toolyard;
}

const { failed } = await soak({
  calls: 300,
  seed: 1,
  patienceMs: 4000,
  create,
  gateway: fileURLToPath(new URL('sabotaged-gateway.mjs', import.meta.url)),
  only: ['platform', 'frontend'],
});
process.stdout.write(JSON.stringify(failed), () => process.exit());
