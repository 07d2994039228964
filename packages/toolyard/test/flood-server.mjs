// A stdio server that sends as much as it is asked to, and waits whenever its own output is full.
import { once } from 'node:events';
import { createInterface } from 'node:readline';

let queue = Promise.resolve();

async function send(message) {
  if (!process.stdout.write(`${JSON.stringify({ jsonrpc: '2.0', ...message })}\n`))
    await once(process.stdout, 'drain');
}

async function go({
  arguments: { size = 0, notices = 0, logs = false, level = 'info', id = '' } = {},
  _meta = {},
}) {
  const text = 'n'.repeat(10_000);
  for (let progress = 1; progress <= notices; progress++) {
    const { progressToken } = _meta;
    await send(
      logs
        ? { method: 'notifications/message', params: { level, data: text } }
        : { method: 'notifications/progress', params: { progressToken, progress, message: text } },
    );
  }
  return { content: [{ type: 'text', text: `${id}`.padEnd(size, '.') }] };
}

const methods = {
  initialize: ({ protocolVersion }) => ({
    protocolVersion,
    capabilities: { tools: {}, logging: {} },
    serverInfo: { name: 'flood', version: '1' },
  }),
  'tools/list': () => ({ tools: [{ name: 'go', inputSchema: { type: 'object' } }] }),
  'tools/call': go,
};

createInterface({ input: process.stdin }).on('line', (line) => {
  const { id, method, params } = JSON.parse(line);
  if (id === undefined || params?.arguments?.hangs) return;
  queue = queue.then(async () =>
    send(
      methods[method]
        ? { id, result: await methods[method](params) }
        : { id, error: { code: -32601, message: 'No such method.' } },
    ),
  );
});
