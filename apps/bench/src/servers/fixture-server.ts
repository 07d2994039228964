// An MCP server of 2025-11-25 with no library, so that nearly all of the time is the client's.
import { appendFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { blobText, fixtureTools, toolName } from './fixture.js';

interface Request {
  id?: number | string;
  method: string;
  params?: { name?: string; arguments?: { text?: string } };
}

const [spawnLog = '', ...numbers] = process.argv.slice(2);
const [index = 0, tools = 0, startMs = 0, blobBytes = 0] = numbers.map(Number);
appendFileSync(spawnLog, '.');

const textResult = (text: unknown) => JSON.stringify({ content: [{ type: 'text', text }] });
const blob = Buffer.from(textResult(blobText(blobBytes)));
const list = JSON.stringify({ tools: fixtureTools(index, tools) });
const greeting = JSON.stringify({
  protocolVersion: '2025-11-25',
  capabilities: { tools: {} },
  serverInfo: { name: 'fixture', version: '1.0.0' },
});
const ECHO = toolName(index, 'echo');
let received = 0;

function resultOf({ method, params }: Request): string | Buffer | undefined {
  if (method === 'initialize') return greeting;
  if (method === 'tools/list') return list;
  if (method !== 'tools/call') return undefined;
  if (params?.name === ECHO) return textResult(params.arguments?.text);
  if (params?.name === toolName(index, 'received')) return textResult(String(received));
  return params?.name === toolName(index, 'blob') ? blob : undefined;
}

function answer(lines: string[]): void {
  let output = '';
  for (const line of lines) {
    const request: Request = JSON.parse(line);
    received++;
    if (request.id === undefined) continue;
    const result = resultOf(request);
    output += `{"jsonrpc":"2.0","id":${JSON.stringify(request.id)},`;
    if (result === undefined) output += '"error":{"code":-32601,"message":"Method not found"}}\n';
    else if (typeof result === 'string') output += `"result":${result}}\n`;
    else {
      process.stdout.write(`${output}"result":`);
      process.stdout.write(result);
      output = '}\n';
    }
  }
  if (output !== '') process.stdout.write(output);
}

await sleep(startMs);
let unfinished = '';
process.stdin.setEncoding('utf8').on('data', (chunk: string) => {
  const lines = (unfinished + chunk).split('\n');
  unfinished = lines.pop() ?? '';
  answer(lines);
});
