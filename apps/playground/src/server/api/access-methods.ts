import { type Caller, ToolyardError } from '@toolyard/core';
import { credentialKey, expandVariables } from '@toolyard/core/variables';
import * as z from 'zod';
import { CALLBACK_PATH } from '../protocol.js';
import { type Context, method, type Request } from './method.js';

const named = z.object({ name: z.string() });
const credential = named.extend({ value: z.string() });
const LONGEST_CREDENTIAL = 65_536;

/** A caller's credentials, and the logins of callers and of the host. */
export function accessMethods({ yard, entries, relays }: Context) {
  const { manager, secrets, callerSecrets } = yard;

  async function redirectOf(name: string): Promise<string | undefined> {
    const entry = entries.running().find((it) => it.name === name);
    if (typeof entry?.redirect_uri !== 'string') return undefined;
    const sources = { environment: { ...process.env, ...entry.envs }, secrets };
    return (await expandVariables(entry.redirect_uri, 'redirect_uri', sources)).trim();
  }

  return {
    // A status says what an instance lacks only once its owner has asked for its tools.
    wakeInstances: method(z.object({}), async (_, { asker }) => {
      await manager.listTools(asker);
    }),
    listCredentials: method(
      named,
      ({ name: extension }, request) =>
        Promise.all(
          entries.accessOf(extension).credentials.map(async (name) => {
            const value = await callerSecrets.get(credentialKey(name, callerOf(request)));
            return { name, isSet: Boolean(value) };
          }),
        ),
      { masksItself: true },
    ),
    setCredential: method(credential, ({ name, value }, request) => {
      if (value && value.length <= LONGEST_CREDENTIAL) {
        return manager.setCredential(name, value, { caller: callerOf(request) });
      }
      const message = `Enter a value that is not blank, of at most ${LONGEST_CREDENTIAL} characters.`;
      throw new ToolyardError('INVALID_ARGUMENTS', message);
    }),
    deleteCredential: method(named, ({ name }, request) =>
      manager.setCredential(name, undefined, { caller: callerOf(request) }),
    ),
    beginLogin: method(
      named,
      async ({ name }, { asker: { caller }, origin }) => {
        const url = await relays.begin(await redirectOf(name), origin, (redirectUri) =>
          manager.beginLogin(name, { caller, redirectUri }),
        );
        if (/^https?:\/\//i.test(url)) return { url };
        const message = `The login page of "${name}" is not a web address, so it was not opened.`;
        throw new ToolyardError('UNAVAILABLE', message);
      },
      // The browser must get the address whole.
      { masksItself: true },
    ),
    finishLogin: method(z.object({ query: z.string() }), ({ query }, { asker: { caller } }) =>
      manager.finishLogin(CALLBACK_PATH + query, { caller }),
    ),
    logOut: method(named, ({ name }, { asker: { caller } }) => manager.logout(name, { caller })),
  };
}

function callerOf({ asker: { caller } }: Request): Caller {
  if (caller) return caller;
  throw new ToolyardError('FORBIDDEN', 'Only a caller has credentials. Act as one first.');
}
