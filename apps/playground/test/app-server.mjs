// A server with an MCP App that does whatever a test tells it to, and with several that are broken.
import { createInterface } from 'node:readline';

const mimeType = 'text/html;profile=mcp-app';
const PAGE = `<!doctype html><body><h1>Waiting</h1><script>
const waiting = new Map();
const send = (message) => parent.postMessage({ jsonrpc: '2.0', ...message }, '*');
window.heard = [];
window.tell = (method, params) => send({ method, params });
window.ask = (method, params) => new Promise((resolve) => {
  waiting.set(waiting.size, resolve);
  send({ id: waiting.size - 1, method, params });
});
addEventListener('message', async ({ data }) => {
  heard.push(data);
  if (!data.method) waiting.get(data.id)(data.error ?? data.result);
  if (data.method === 'ui/notifications/tool-result') document.querySelector('h1').textContent = 'Ready';
  if (data.method !== 'ui/resource-teardown') return;
  await ask('tools/call', { name: 'save' });
  send({ id: data.id, result: {} });
});
localStorage.setItem('started', 'yes');
ask('ui/initialize', { protocolVersion: '2026-01-26', appInfo: { name: 'probe', version: '1' }, appCapabilities: {} })
  .then(() => tell('ui/notifications/initialized'));
</script>`;

const [, , label] = process.argv;
const called = [];
let declared;
let connectDomains = [];

const tools = Object.entries({
  show: { resourceUri: 'ui://probe' },
  missing: { resourceUri: 'ui://missing' },
  plain: { resourceUri: 'ui://plain' },
  crashing: { resourceUri: 'ui://crashing' },
  for_model: { visibility: ['model'] },
  for_app: { visibility: ['app'] },
  save: { visibility: ['app'] },
  denied: {},
  asking: {},
  report: {},
  [`only_${label}`]: {},
}).map(([name, ui]) => ({
  name,
  inputSchema: {
    type: 'object',
    properties: name === 'show' ? { domains: { type: 'string' } } : {},
  },
  _meta: { ui },
}));
const resources = {
  'ui://probe': { mimeType, text: PAGE },
  'ui://plain': { mimeType: 'text/plain', text: 'Not an app' },
  'ui://crashing': { mimeType, blob: btoa('<script>start()</script>') },
  [`note://${label}`]: { text: `The note of ${label}` },
};
const methods = {
  initialize({ protocolVersion, capabilities }) {
    declared = capabilities.extensions;
    const serverInfo = { name: label, version: '1' };
    return { protocolVersion, capabilities: { tools: {}, resources: {} }, serverInfo };
  },
  'tools/list': () => ({ tools }),
  'tools/call'({ name, arguments: args }) {
    called.push(name);
    if (name === 'show') connectDomains = args?.domains?.split('|') ?? [];
    const text = name === 'report' ? JSON.stringify({ called, declared }) : `${label} ran ${name}`;
    return { content: [{ type: 'text', text }] };
  },
  'resources/list': () => ({
    resources: [{ name: 'probe', uri: 'ui://probe', _meta: { ui: { csp: { connectDomains } } } }],
  }),
  'resources/read': ({ uri }) => resources[uri] && { contents: [{ uri, ...resources[uri] }] },
};

for await (const line of createInterface({ input: process.stdin })) {
  const { id, method, params } = JSON.parse(line);
  if (id === undefined) continue;
  const result = methods[method]?.(params);
  const error = { code: methods[method] ? -32002 : -32601, message: 'No such thing' };
  console.log(JSON.stringify({ jsonrpc: '2.0', id, ...(result ? { result } : { error }) }));
}
