import {
  type Caller,
  type ConnectContext,
  type Guard,
  ToolyardError,
  type Transport,
} from '@toolyard/core';
import { describe, expect, test } from 'vitest';
import * as z from 'zod';
import { clientOf, type Era, listening, managerOf, overHttp } from '../../test/gateways.js';

const uris = ['note://one', 'note://two'];

/** Extensions `a` and `b` have the same URIs. A role named `a/note://one` lets its holder read that. */
async function notes(era: Era, roles: string[]) {
  const contexts = new Map<string, ConnectContext>();
  const subscribed: string[] = [];
  const transport: Transport = {
    apiVersion: 1,
    type: 'notes',
    config: z.object({}),
    async connect(_config, context) {
      contexts.set(context.extension, context);
      const resources = {
        list: async () => uris.map((uri) => ({ uri, name: uri })),
        read: async () => ({ contents: [] }),
        async subscribe(uri: string) {
          subscribed.push(`${context.extension}/${uri}`);
          return async () => {};
        },
      };
      const callTool = async () => ({ content: [] });
      return { listTools: async () => [], callTool, resources, close: async () => {} };
    },
  };
  const guard: Guard = {
    read({ caller, extension, name }) {
      if (caller && !caller.roles?.includes(`${extension}/${name}`))
        throw new ToolyardError('FORBIDDEN', 'Not yours.');
    },
  };
  const manager = await managerOf(undefined, { transports: [transport], guards: [guard] });
  await manager.addExtensions(['a', 'b'].map((name) => ({ type: 'notes', name })));
  const token: { caller: Caller | undefined } = { caller: { id: 'ada', roles } };
  const { url } = await listening(manager, { verify: () => token.caller });
  const { client } = await clientOf(era, overHttp(url));
  const heard: string[] = [];
  client.setNotificationHandler(
    'notifications/resources/updated',
    ({ params }) => void heard.push(params.uri),
  );
  const subscribe = () =>
    era === 'legacy'
      ? Promise.all(uris.map((uri) => client.subscribeResource({ uri })))
      : client.listen({ resourceSubscriptions: uris });
  await subscribe();
  const touch = (extension: string, uri: string) => contexts.get(extension)?.resourcesChanged(uri);
  return { manager, token, heard, subscribed, subscribe, touch };
}

describe.for<Era>(['legacy', 'modern'])('a %s client', (era) => {
  const ofA = uris.map((uri) => `a/${uri}`);

  test.for([[ofA], [[...ofA, 'b/note://one']]])(
    'with the roles %j hears nothing of the same URI in another extension',
    async ([roles = []]) => {
      const { heard, touch, subscribed } = await notes(era, roles);
      touch('b', 'note://one');
      touch('a', 'note://two');
      touch('a', 'note://two');
      await expect.poll(() => heard).toEqual(['note://two', 'note://two']);
      expect(subscribed.sort()).toEqual(ofA);
    },
  );

  test('hears no more of a resource once its role is gone', async () => {
    const { token, heard, touch } = await notes(era, ofA);
    token.caller = { id: 'ada', roles: ['a/note://two'] };
    for (const uri of uris) touch('a', uri);
    await expect.poll(() => heard).toEqual(['note://two']);
  });

  test('can subscribe anew to an extension that was removed and added', async () => {
    const { manager, subscribed, subscribe } = await notes(era, ofA);
    await manager.removeExtension('a');
    await manager.addExtension({ type: 'notes', name: 'a' });
    await subscribe();
    expect(subscribed).toHaveLength(4);
  });
});
