// Starts the app, and the notes service that its users log in to, all on this machine.
import { once } from 'node:events';
import { createServer } from 'node:http';
import { createApp } from './app.mjs';
import { notesServer } from './notes-service/notes-server.mjs';
import { notesProvider } from './notes-service/provider.mjs';

/** A server on a free port, which is given its handler once its address is known. */
async function listen(host) {
  const server = createServer();
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const serve = (handle) =>
    server.on('request', (request, response) =>
      handle(request, response).catch((error) => {
        console.error(error);
        response.destroy();
      }),
    );
  return { origin: `http://${host}:${server.address().port}`, serve };
}

// To a browser, localhost and 127.0.0.1 are two sites with separate cookies, as they would be in real use.
const [app, notes, provider] = await Promise.all(
  ['localhost', '127.0.0.1', '127.0.0.1'].map(listen),
);
const uri = `${notes.origin}/mcp`;
const { handle, accountOf } = notesProvider({ issuer: provider.origin, resource: uri });
provider.serve(handle);
notes.serve(notesServer({ uri, issuer: provider.origin, accountOf }));
app.serve(await createApp({ origin: app.origin, notesUri: uri }));

console.log(`Open ${app.origin} in two browsers, or in a normal and a private window.`);
