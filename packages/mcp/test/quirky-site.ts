import { memorySecretStore, type ToolyardError } from '@toolyard/core';
import { expect } from 'vitest';
import type { OAuthOptions, StreamableHttpOptions } from '../../transport-http/src/index.js';
import { echo, entry, newManager } from '../../transport-http/test/loopback.js';
import {
  agreeingUser,
  protectedServer,
  type Quirks,
} from '../../transport-http/test/oauth-provider.js';
import { logout } from '../src/login/login.js';

/** The fields of the client that the stand-in provider knows in advance. */
export const REGISTERED = { client_id: 'registered', client_secret_key: 'SECRET' };

/** A protected server with these quirks, and the ways in which a host meets it. */
export async function quirkySite(quirks: Quirks, oauth: OAuthOptions = agreeingUser) {
  const site = await protectedServer(undefined, quirks);
  const setup = { secrets: memorySecretStore(), environment: { SECRET: 'client-s3cret' } };
  // A manager that stayed open would go on trying its own config on the shared login.
  const callOnce = async (fields: object, http?: StreamableHttpOptions) => {
    await using manager = newManager({ ...setup, http });
    await manager.addExtension(entry({ uri: site.uri, ...fields }));
    return await echo(manager);
  };
  const logIn = (fields = {}) => callOnce(fields, { oauth });
  /** Calls with an expired token, from a host that cannot log in. */
  const callLater = (fields = {}) => {
    site.access.clear();
    return callOnce(fields);
  };
  return {
    ...site,
    logIn,
    logOut: (fields = {}) => logout(entry({ uri: site.uri, ...fields }), setup),
    callLater,
    async expectLoginAndRefreshes(fields = {}) {
      expect(await logIn(fields)).toBe('hi');
      expect([await callLater(fields), await callLater(fields)]).toEqual(['hi', 'hi']);
    },
    /** One member of each request that the token endpoint has had. */
    sent: (member: string) =>
      site.provider.seen
        .filter(({ request }) => request.url === '/token')
        .map(({ body }) => new URLSearchParams(body).get(member)),
  };
}

/** The message of an `AUTH_REQUIRED`, which has to be one short line with no markup or JSON in it. */
export async function sentenceOf(attempt: Promise<unknown>): Promise<string> {
  await expect(attempt).rejects.toMatchObject({
    code: 'AUTH_REQUIRED',
    message: expect.stringMatching(/^[^\n{}<>]{20,700}$/),
  });
  return attempt.then(String, ({ message }: ToolyardError) => message);
}
