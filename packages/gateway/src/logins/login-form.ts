import type { GatewaySettings } from '../options.js';
import { type Html, html } from './page.js';

/** The ways in which the user of a browser can say who they are. A form posts to the link itself. */
export function loginForm(
  { verify, oidc }: GatewaySettings,
  check: string,
  problem: string | undefined,
): Html {
  const form = (way: string, controls: Html): Html =>
    html`<form method="post"><input type="hidden" name="check" value="${check}"><input type="hidden" name="way" value="${way}">${controls}</form>`;
  const alert = problem && html`<p role="alert"><strong>${problem}</strong></p>`;
  if (!verify && !oidc) {
    return html`${alert}<p>Every client of this gateway will be able to use the account with which you log in.</p>
${form('local', html`<button>Continue</button>`)}`;
  }
  const provider = oidc && html`<button>Continue with ${new URL(oidc.issuer).host}</button>`;
  const token = html`<label>Your gateway token<input type="password" name="token" autocomplete="off"></label><button>Continue with the token</button>`;
  return html`${alert}<p>First show that you are the one for whom this link was made. If another person sent you the link or a token, close this page.</p>
${provider && form('provider', provider)}${verify && form('token', token)}`;
}
