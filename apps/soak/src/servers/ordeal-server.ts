// The server behind the gateway. It serves its calls one after another, as each one's `Act` says.
import { once } from 'node:events';
import { appendFileSync } from 'node:fs';
import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';

/** What a call asks for, in the order in which it is done. */
export interface Act {
  /** Printed on stderr, and repeated in the result. */
  mark?: string;
  /** A file to which a line is added. */
  journal?: string;
  delayMs?: number;
  noiseMb?: number;
  progressMb?: number;
  crash?: boolean;
  resultMb?: number;
  /** A file to which a line is added when all has been sent. */
  receipt?: string;
  /** Only makes the call large. */
  padding?: string;
}

interface Request {
  id?: number;
  method: string;
  params: { arguments: Act; _meta?: { progressToken?: unknown } };
}

const MEGABYTE = 2 ** 20;
const NOISE = 'waiting\n'.repeat(MEGABYTE / 8);
const NOTICES_PER_MB = 32;
const RESULTS: Record<string, object> = {
  initialize: {
    protocolVersion: '2025-11-25',
    capabilities: { tools: {} },
    serverInfo: { name: 'ordeal', version: '1.0.0' },
  },
  'tools/list': { tools: [{ name: 'act', inputSchema: { type: 'object' } }] },
};

async function write(text: string): Promise<void> {
  if (!process.stdout.write(text)) await once(process.stdout, 'drain');
}

function send(message: object): Promise<void> {
  return write(`${JSON.stringify({ jsonrpc: '2.0', ...message })}\n`);
}

async function perform({ id, params }: Request): Promise<void> {
  const { mark, journal, delayMs, noiseMb = 0, progressMb = 0, resultMb = 0 } = params.arguments;
  const { crash, receipt } = params.arguments;
  if (mark) console.error(`Serving ${mark}`);
  if (journal) appendFileSync(journal, 'ran\n');
  if (delayMs) await sleep(delayMs);
  for (let sent = 0; sent < noiseMb; sent++) await write(NOISE);
  const message = 'p'.repeat(MEGABYTE / NOTICES_PER_MB);
  for (let progress = 1; progress <= progressMb * NOTICES_PER_MB; progress++) {
    const report = { progressToken: params._meta?.progressToken, progress, message };
    await send({ method: 'notifications/progress', params: report });
  }
  if (crash) process.exit(1);
  const text = `pid ${process.pid} ${mark ?? ''}${'r'.repeat(resultMb * MEGABYTE)}`;
  await send({ id, result: { content: [{ type: 'text', text }] } });
  if (receipt) appendFileSync(receipt, 'sent\n');
}

for await (const line of createInterface({ input: process.stdin })) {
  const request: Request = JSON.parse(line);
  const { id, method } = request;
  const result = RESULTS[method];
  if (method === 'tools/call') await perform(request);
  else if (result) await send({ id, result });
  else if (id !== undefined) await send({ id, error: { code: -32601, message: 'Unknown' } });
}
