// Tries Node's clients from inside a sandbox, and prints what each of them got.
import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import http from 'node:http';
import https from 'node:https';
import net from 'node:net';
import { text } from 'node:stream/consumers';

const { plain, secure, other } = JSON.parse(process.argv[2]);
const fetched = async (url) => (await fetch(url)).text();
const answer = async (request) => text((await once(request, 'response'))[0]);

const trials = {
  fetch: () => fetched(`http://api.example:${plain}/`),
  fetchTls: () => fetched(`https://api.example:${secure}/`),
  http: () => answer(http.get(`http://api.example:${plain}/`)),
  ownAgent: () =>
    answer(
      https.get(`https://api.example:${secure}/`, { agent: new https.Agent({ keepAlive: true }) }),
    ),
  localhost: () => fetched(`http://localhost:${plain}/`),
  // As axios does, which leaves TLS to the proxy.
  wholeUrl: () =>
    answer(
      http.get(process.env.HTTPS_PROXY, { path: `http://api.example:${plain}/`, agent: false }),
    ),
  tcp: async () => {
    const socket = net.connect(plain, 'api.example');
    socket.write('GET / HTTP/1.0\r\n\r\n');
    return (await text(socket)).split('\r\n\r\n')[1];
  },
  stream: async () => {
    const { body } = await fetch(`https://api.example:${secure}/stream`);
    for await (const chunk of body) return Buffer.from(chunk).toString();
  },
  webSocket: async () => {
    const socket = new WebSocket(`wss://api.example:${secure}/`);
    const [{ data }] = await once(socket, 'message');
    socket.close();
    return data;
  },
  child: () => {
    const script = `fetch('http://api.example:${plain}/').then((it) => it.text()).then(console.log)`;
    return String(execFileSync(process.execPath, ['-e', script])).trim();
  },
  ownServer: async () => {
    const server = http.createServer((_, response) => response.end('hello')).unref();
    server.on('connection', (socket) => socket.unref());
    await once(server.listen(0, '127.0.0.1'), 'listening');
    return fetched(`http://127.0.0.1:${server.address().port}/`);
  },
  otherName: () => fetched(`https://other.example:${secure}/`),
  otherPort: () => fetched(`http://127.0.0.1:${other}/`),
};

const results = {};
for (const [name, trial] of Object.entries(trials)) {
  try {
    results[name] = await trial();
  } catch (error) {
    results[name] = (error.cause ?? error).code ?? String(error);
  }
}
console.log(JSON.stringify(results));
