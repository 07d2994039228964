// An MCP server with no library, which misbehaves as the JSON in its argument says.
import { spawn } from 'node:child_process';
import { appendFileSync, writeSync } from 'node:fs';
import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';

const faults = JSON.parse(process.argv[2]);
appendFileSync(faults.pidFile, `${process.pid}\n`);
if (faults.exit) {
  writeSync(2, `${faults.exit}\n`);
  process.exit(3);
}
if (faults.stubborn) {
  const hang = "process.on('SIGTERM', () => {}); setInterval(() => {}, 1000)";
  appendFileSync(
    faults.pidFile,
    `${spawn(process.execPath, ['-e', hang], { stdio: 'inherit' }).pid}\n`,
  );
  process.on('SIGTERM', () => {});
}
if (faults.banner) process.stdout.write(faults.banner);
if (faults.flood)
  await new Promise((done) => process.stderr.write(`${'e'.repeat(999)}\n`.repeat(20_000), done));
if (faults.startMs) await sleep(faults.startMs);

const line = (message) =>
  JSON.stringify({ ...message, jsonrpc: '2.0' }) + (faults.crlf ? '\r\n' : '\n');
const send = (...messages) => process.stdout.write(messages.map(line).join(''));
const text = (value) => ({ content: [{ type: 'text', text: value }] });
const tool = (name) => ({ name, description: name, inputSchema: { type: 'object' } });
const progress = ({ _meta }, step, message) => ({
  method: 'notifications/progress',
  params: { progressToken: _meta.progressToken, progress: step, message },
});
const changed = { method: 'notifications/tools/list_changed' };
const seen = [];
const added = [];

const tools = {
  echo: (args) => text(args.text),
  about: () =>
    text(
      JSON.stringify({ seen, env: process.env, cwd: process.cwd(), args: process.argv.slice(3) }),
    ),
  big: ({ megabytes }) => text('x'.repeat(megabytes * 1024 * 1024)),
  hang: (_, { params }) => void send(progress(params, 1)),
  crash() {
    writeSync(2, 'panic: index out of range\n');
    process.exit(7);
  },
  async split(_, { id }) {
    const bytes = Buffer.from(line({ id, result: text('a🙂b') }));
    const middle = bytes.indexOf('🙂') + 2;
    process.stdout.write(bytes.subarray(0, middle));
    await sleep(20);
    process.stdout.write(bytes.subarray(middle));
  },
  async steps({ label, count, pauseMs }, { id, params }) {
    for (let step = 1; step < count; step++) {
      send(progress(params, step, label));
      await sleep(pauseMs);
    }
    send(progress(params, count, label), { id, result: text(label) });
  },
  grow({ names }) {
    added.push(...names);
    send(...names.map(() => changed));
    return text('grown');
  },
  garble() {
    const data = '['.repeat(100_000) + ']'.repeat(100_000);
    process.stdout.write(
      `{"jsonrpc":"2.0","method":"notifications/message","params":{"data":${data}}}\n`,
    );
    send(
      { id: { toString: 1, valueOf: 1 }, result: {} },
      { method: 'notifications/progress', params: 5 },
    );
    return text('after');
  },
  noise({ to, lines, count, exit }, { id }) {
    const written = new Promise((done) => process[to].write(lines.repeat(count), done));
    void written.then(() => {
      process.stdout.write(line({ id, result: text('quiet') }), () => exit && process.exit(0));
    });
  },
  async ask({ count }) {
    process.stdin.pause();
    const ping = line({ id: 'i'.repeat(100_000), method: 'ping' });
    for (let sent = 0; sent < count; sent++)
      await new Promise((done) => process.stdout.write(ping, done));
    await sleep(60_000);
  },
  reply: (args, { id }) => void send({ id, ...args }),
};

function listTools({ id, params }) {
  if (faults.exitOnList) tools.crash();
  const page = faults.pages?.[params?.cursor ?? 'first'];
  if (page) return send({ id, result: { tools: page.names.map(tool), nextCursor: page.next } });
  if (params?.cursor !== undefined)
    return send({ id, error: { code: -32602, message: 'Bad cursor' } });
  const result = {
    tools: [...[...Object.keys(tools), ...added].map(tool), ...(faults.tools ?? [])],
  };
  if (!added.includes('racing') || added.includes('newest')) return send({ id, result });
  added.push('newest');
  send(changed, { id, result });
}

for await (const received of createInterface({ input: process.stdin })) {
  const message = JSON.parse(received);
  const { id, method, params } = message;
  seen.push(method);
  if (faults.mute || id === undefined) continue;
  if (method === 'server/discover' && faults.probe === 'exit') process.exit(1);
  if (method === 'server/discover' && faults.probe === 'ignore') continue;
  if (method === 'initialize' && faults.modernOnly) continue;
  if (method === 'server/discover' && faults.modernOnly) {
    send({ id, result: { supportedVersions: ['2026-07-28'], capabilities: { tools: {} } } });
  } else if (method === 'initialize') {
    const protocolVersion = faults.revision ?? params.protocolVersion;
    send({
      id,
      result: {
        protocolVersion,
        capabilities: { tools: {} },
        serverInfo: { name: 'f', version: '1' },
      },
    });
  } else if (method === 'tools/list') listTools(message);
  else if (method === 'tools/call') {
    Promise.resolve(tools[params.name](params.arguments, message)).then(
      (result) => result && send({ result, id }),
    );
  } else send({ id, error: { code: -32601, message: 'Method not found' } });
}
