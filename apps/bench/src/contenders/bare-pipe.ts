import { spawn } from 'node:child_process';
import { once } from 'node:events';
import type { Contender, Open, ServerSpec } from '../trial/contender.js';

const NEWLINE = 0x0a;

interface Result {
  tools?: { name: string }[];
}

interface Codec {
  parse(text: string): unknown;
  stringify(value: unknown): string;
}

/** The least that a client can do: spawn, write a line, parse a line. It checks nothing. */
export const open: Open = ({ servers }) => openBarePipes(servers, JSON);

export async function openBarePipes(servers: ServerSpec[], json: Codec): Promise<Contender> {
  const pipes = await Promise.all(servers.map((server) => connectPipe(server, json)));
  return {
    async list() {
      const lists = await Promise.all(pipes.map((pipe) => pipe.request('tools/list', {})));
      return lists.flatMap(({ tools = [] }) => tools);
    },
    async tool(server, name) {
      const pipe = pipes.find((each) => each.name === server);
      if (!pipe) throw new Error(`There is no server "${server}".`);
      return (args) => pipe.request('tools/call', { name, arguments: args });
    },
    close: () => Promise.all(pipes.map((pipe) => pipe.close())),
  };
}

export async function connectPipe({ name, command, args }: ServerSpec, json: Codec) {
  const child = spawn(command, args, { stdio: ['pipe', 'pipe', 'inherit'] });
  const { stdin, stdout } = child;
  const waiting = new Map<number, (result: Result) => void>();
  let lastId = 0;
  let parts: Buffer[] = [];

  stdout.on('data', (chunk: Buffer) => {
    let start = 0;
    for (let end = chunk.indexOf(NEWLINE); end !== -1; end = chunk.indexOf(NEWLINE, start)) {
      const line =
        parts.length === 0
          ? chunk.toString('utf8', start, end)
          : Buffer.concat([...parts, chunk.subarray(start, end)]).toString();
      const { id, result } = json.parse(line) as { id: number; result: Result };
      waiting.get(id)?.(result);
      waiting.delete(id);
      parts = [];
      start = end + 1;
    }
    if (start < chunk.length) parts.push(chunk.subarray(start));
  });

  function request(method: string, params: object): Promise<Result> {
    if (waiting.size > 0 && stdin.writableCorked === 0) {
      stdin.cork();
      process.nextTick(() => stdin.uncork());
    }
    const id = ++lastId;
    stdin.write(`${json.stringify({ jsonrpc: '2.0', id, method, params })}\n`);
    return new Promise((resolve) => waiting.set(id, resolve));
  }

  const clientInfo = { name: 'bench', version: '1.0.0' };
  await request('initialize', { protocolVersion: '2025-11-25', capabilities: {}, clientInfo });
  stdin.write('{"jsonrpc":"2.0","method":"notifications/initialized"}\n');
  return {
    name,
    request,
    close() {
      stdin.end();
      return once(child, 'exit');
    },
  };
}
