import type { ExtensionManager } from '@toolyard/core';
import { signIn } from '../../../test-support/oidc-provider.js';

/** Nothing listens there: `signIn` stops at the first address that is not the provider's. */
export const CALLBACK = 'https://app.example/callback';

/** One user of a web app whose manager has the extension `web`. */
export function userOf(manager: ExtensionManager, id: string) {
  const caller = { id };
  const begin = async (redirectUri = CALLBACK) =>
    new URL((await manager.beginLogin('web', { caller, redirectUri })).url);
  const finish = (back: URL) => manager.finishLogin(back, { caller });
  return {
    caller,
    begin,
    finish,
    logIn: async (user = id) => finish(await signIn(await begin(), { user })),
    logOut: () => manager.logout('web', { caller }),
    call: (text = 'hi') => manager.callTool('web__echo', { text }, { caller }),
  };
}
