// The least that a gateway can do: read a request, pass it to a bare pipe, and answer. It checks nothing.
import { createServer } from 'node:http';
import { connectPipe } from '../contenders/bare-pipe.js';

const pipe = await connectPipe(JSON.parse(process.argv[2] ?? ''), JSON);

const server = createServer((request, response) => {
  let body = '';
  request.setEncoding('utf8').on('data', (chunk: string) => {
    body += chunk;
  });
  request.on('end', async () => {
    const { id, method, params } = JSON.parse(body);
    if (id === undefined) return void response.writeHead(202).end();
    if (method === 'initialize') response.setHeader('mcp-session-id', crypto.randomUUID());
    const result = await pipe.request(method, params);
    response.setHeader('content-type', 'application/json');
    response.end(JSON.stringify({ jsonrpc: '2.0', id, result }));
  });
});
server.listen(0, '127.0.0.1', () => process.send?.(server.address() ?? {}));
process.on('disconnect', () => process.exit());
