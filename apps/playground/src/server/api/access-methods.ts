import { type Caller, ToolyardError } from '@toolyard/core';
import { credentialKey } from '@toolyard/core/variables';
import * as z from 'zod';
import { CALLBACK_PATH } from '../protocol.js';
import { type Context, method, type Request } from './method.js';

const named = z.object({ name: z.string() });
const credential = named.extend({ value: z.string().min(1, 'enter a value').max(65_536) });

/** A caller's credentials, and the logins of callers and of the host. */
export function accessMethods({ yard: { manager, callerSecrets }, entries }: Context) {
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
    setCredential: method(credential, ({ name, value }, request) =>
      manager.setCredential(name, value, { caller: callerOf(request) }),
    ),
    deleteCredential: method(named, ({ name }, request) =>
      manager.setCredential(name, undefined, { caller: callerOf(request) }),
    ),
    beginLogin: method(
      named,
      async ({ name }, { asker: { caller }, origin }) => {
        const redirectUri = origin + CALLBACK_PATH;
        const { url } = await manager.beginLogin(name, { caller, redirectUri });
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
