// A web app with one manager for all its users. Each user reaches the notes with their own login.
import { ExtensionManager, ToolyardError } from '../../packages/core/dist/index.js';
import { streamableHttp } from '../../packages/transport-http/dist/index.js';
import { HttpError, readForm, redirect, sendPage } from './http.mjs';
import { connectPage, errorPage, notesPage } from './pages.mjs';
import { Sessions } from './sessions.mjs';

export async function createApp({ origin, notesUri }) {
  const manager = new ExtensionManager({ transports: [streamableHttp()] });
  manager.on('warning', ({ message }) => console.warn(message));
  await manager.addExtension({
    type: 'streamable_http',
    name: 'notes',
    uri: notesUri,
    per: 'caller',
  });

  const sessions = new Sessions(origin, {
    // A real app has signed its user in by now, and puts that user's id here.
    open: () => manager.scope({ caller: { id: crypto.randomUUID() }, extensions: ['notes'] }),
    async close(scope) {
      await scope.close();
      await manager.logout('notes', { caller: scope.caller });
    },
  });

  function scopeOf(request) {
    const scope = sessions.find(request);
    if (!scope) throw new HttpError(403, 'This browser has no session here. Begin again.');
    return scope;
  }

  const routes = {
    async 'GET /'(request, response) {
      const listed = await sessions.find(request)?.callTool('notes__list');
      sendPage(response, 200, listed ? notesPage(listed.structuredContent) : connectPage());
    },
    async 'POST /login'(request, response) {
      const { caller } = sessions.find(request) ?? sessions.start(response);
      const { url } = await manager.beginLogin('notes', {
        caller,
        redirectUri: `${origin}/callback`,
      });
      redirect(response, url);
    },
    async 'GET /callback'(request, response) {
      // The caller comes from this browser's cookie and never from the URL, so a forwarded link fails.
      await manager.finishLogin(request.url, { caller: scopeOf(request).caller });
      redirect(response, '/');
    },
    async 'POST /notes'(request, response) {
      const text = (await readForm(request)).get('text');
      const added = await scopeOf(request).callTool('notes__add', { text });
      if (added.isError) throw new HttpError(400, added.content[0].text);
      redirect(response, '/');
    },
    async 'POST /logout'(request, response) {
      await sessions.end(request, response);
      redirect(response, '/');
    },
  };

  return async (request, response) => {
    try {
      // Under another name, such as 127.0.0.1, the browser would not send the cookie.
      if (request.headers.host !== new URL(origin).host) return redirect(response, origin);
      // Against CSRF: a browser names the page that sent a form, and no page can change that.
      if (request.method !== 'GET' && request.headers.origin !== origin) {
        throw new HttpError(403, 'This form was sent from another site.');
      }
      const route = routes[`${request.method} ${request.url.split('?')[0]}`];
      if (!route) throw new HttpError(404, 'There is no such page.');
      await route(request, response);
    } catch (error) {
      sendError(response, error);
    }
  };
}

function sendError(response, error) {
  if (error instanceof HttpError) return sendPage(response, error.status, errorPage(error.message));
  if (!(error instanceof ToolyardError)) {
    console.error(error);
    return sendPage(response, 500, errorPage('Something went wrong.'));
  }
  // The message of an error for a caller is written for that caller, so it can be shown.
  if (error.details?.login) return sendPage(response, 200, connectPage(error.message));
  const status = { AUTH_REQUIRED: 403, INVALID_ARGUMENTS: 400 }[error.code] ?? 502;
  sendPage(response, status, errorPage(error.message));
}
