import { spawn } from 'node:child_process';
import { createInterface } from 'node:readline';
import { mcpSession } from './mcp-session.js';
import { processBody } from './work.js';

const [folder = '', manner] = process.argv.slice(2);

if (manner === 'stubborn') {
  // It outlasts the end of its input and SIGTERM, and has a child that names the run's folder.
  process.on('SIGTERM', () => console.error('ignoring SIGTERM'));
  process.stdout.on('error', () => console.error('nobody reads'));
  spawn('sh', ['-c', 'trap "" TERM; sleep 600; :', folder], { stdio: 'ignore' });
}

const receive = mcpSession(processBody());
console.log('A banner that is not JSON');
createInterface({ input: process.stdin }).on('line', (line) =>
  receive(JSON.parse(line), (message) => process.stdout.write(`${JSON.stringify(message)}\n`)),
);
