// The notes service's OAuth provider. It takes any name and no password, so keep it on loopback.
import { generateKeyPairSync, randomUUID } from 'node:crypto';
import Provider, { errors } from 'oidc-provider';
import { html, readForm, sendPage } from '../http.mjs';

const HOUR = 3600;

const signInPage = (link) => ({
  title: 'Notes service',
  body: html`<p>An app asks to read and add to your notes. Any name will do.</p>
    <form method="post">
      <label>Name <input name="name" required maxlength="40" autofocus></label>
      <button>Allow</button><button name="deny" formnovalidate>Deny</button>
    </form>
    <p><a href="${link}">The link that brought you here</a> works for one user of the app.</p>`,
});

export function notesProvider({ issuer, resource }) {
  const { privateKey } = generateKeyPairSync('ec', { namedCurve: 'P-256' });
  const provider = new Provider(issuer, {
    jwks: { keys: [privateKey.export({ format: 'jwk' })] },
    clientDefaults: { id_token_signed_response_alg: 'ES256' },
    cookies: { keys: [randomUUID()] },
    scopes: ['offline_access', 'notes'],
    // Access tokens last a minute, so that refreshes happen while you try the app.
    ttl: { AccessToken: 60, Grant: HOUR, Interaction: HOUR, RefreshToken: HOUR, Session: HOUR },
    findAccount: (_, accountId) => ({ accountId, claims: () => ({ sub: accountId }) }),
    renderError(context, { error, error_description }) {
      context.type = 'text/plain';
      context.body = `${error}: ${error_description}`;
    },
    features: {
      devInteractions: { enabled: false },
      registration: { enabled: true },
      resourceIndicators: {
        enabled: true,
        getResourceServerInfo(_, asked) {
          if (asked !== resource) throw new errors.InvalidTarget();
          return { scope: 'notes' };
        },
      },
    },
  });
  const callback = provider.callback();

  async function signIn(request, response) {
    const { params } = await provider.interactionDetails(request, response);
    const link = `/auth?${new URLSearchParams(params)}`;
    if (request.method !== 'POST') return sendPage(response, 200, signInPage(link));
    const form = await readForm(request);
    const accountId = form.get('name')?.trim();
    if (form.has('deny') || !accountId) {
      return provider.interactionFinished(request, response, { error: 'access_denied' });
    }
    const grant = new provider.Grant({ accountId, clientId: params.client_id });
    grant.addOIDCScope(params.scope);
    grant.addResourceScope(resource, 'notes');
    const result = { login: { accountId }, consent: { grantId: await grant.save() } };
    return provider.interactionFinished(request, response, result);
  }

  return {
    async handle(request, response) {
      if (!request.url.startsWith('/interaction/')) return callback(request, response);
      return signIn(request, response).catch((error) =>
        sendPage(response, 400, {
          title: 'Go back to the app, and log in again',
          body: error.error_description ?? error.message,
        }),
      );
    },
    async accountOf(token) {
      const found = await provider.AccessToken.find(token);
      return found?.aud === resource && found.scopes.has('notes') ? found.accountId : undefined;
    },
  };
}
