// A server that callers share. It prints each request, and `crash` ends it for good.
import { appendFileSync, existsSync, readFileSync } from 'node:fs';
import { createInterface } from 'node:readline';

const [journal, atRestart] = process.argv.slice(2);
const send = (message) => console.log(JSON.stringify({ jsonrpc: '2.0', ...message }));
const restarted = existsSync(journal);
if (restarted) {
  console.error(`recovering ${readFileSync(journal, 'utf8')}`);
  if (atRestart === 'exit') process.exit(1);
}

let previous;
createInterface({ input: process.stdin }).on('line', (line) => {
  const { id, method, params } = JSON.parse(line);
  if (id === undefined || restarted) return;
  const reply = (result) => send({ id, result });
  if (method === 'initialize') {
    const capabilities = { tools: {}, resources: { subscribe: true }, logging: {} };
    reply({ protocolVersion: '2025-06-18', capabilities, serverInfo: { name: 's', version: '1' } });
  } else if (method === 'tools/list')
    reply({ tools: [{ name: 'go', inputSchema: { type: 'object' } }] });
  else if (method === 'resources/list') reply({ resources: [{ uri: 'crm://all', name: 'all' }] });
  else if (method === 'tools/call') {
    const { customer, crash } = params.arguments;
    if (previous)
      send({ method: 'notifications/message', params: { level: 'info', data: `did ${previous}` } });
    if (crash) {
      appendFileSync(journal, `${previous}`);
      process.exit(1);
    }
    previous = customer;
    console.error(`lookup ${customer}`);
    reply({ content: [] });
  } else send({ id, error: { code: -32601, message: 'No.' } });
});
