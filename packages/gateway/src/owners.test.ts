import type { ConnectContext, Transport } from '@toolyard/core';
import { describe, expect, test } from 'vitest';
import * as z from 'zod';
import { clientOf, type Era, listening, managerOf, overHttp } from '../test/gateways.js';

const uri = 'db://table/users';

async function databases(era: Era) {
  const contexts = new Map<string, ConnectContext>();
  const transport: Transport = {
    apiVersion: 1,
    type: 'db',
    config: z.object({}),
    async connect({ name }, context) {
      contexts.set(name, context);
      return {
        listTools: async () => [{ name: 'export', inputSchema: { type: 'object' } }],
        callTool: async () => ({ content: [{ type: 'resource_link', name, uri }] }),
        resources: {
          list: async () => [],
          listTemplates: async () => [{ name, uriTemplate: 'db://table/{name}' }],
          read: async (uri) => ({ contents: [{ uri, text: name }] }),
          subscribe: async () => async () => {},
        },
        close: async () => {},
      };
    },
  };
  const manager = await managerOf(undefined, { transports: [transport] });
  await manager.addExtensions(['prod', 'staging'].map((name) => ({ type: 'db', name })));
  const problems: unknown[] = [];
  const { url } = await listening(manager, { onError: (problem) => problems.push(problem) });
  const { client } = await clientOf(era, overHttp(url));
  const get = (from: string) => client.callTool({ name: `${from}__export`, arguments: {} });
  return { client, get, problems, contexts };
}

describe.for<Era>(['legacy', 'modern'])('a %s client', (era) => {
  test('reads a link from the extension that gave it, and is refused if two did', async () => {
    const { client, get, problems } = await databases(era);
    await get('staging');
    expect((await client.readResource({ uri })).contents).toEqual([{ uri, text: 'staging' }]);
    await Promise.all([get('prod'), get('staging')]);
    await expect(client.readResource({ uri })).rejects.toThrow(/given by each of/);
    expect(problems).toEqual([]);
  });

  test('is told who answered when it has no link, and so is the host, once', async () => {
    const { client, problems } = await databases(era);
    await client.readResource({ uri });
    expect((await client.readResource({ uri }))._meta).toMatchObject({
      'toolyard/read_from': { extension: 'prod', among: ['prod', 'staging'] },
    });
    expect(problems).toMatchObject([{ message: expect.stringContaining('prod, staging') }]);
  });

  test('hears the updates of a link from its own extension alone', async () => {
    const { client, get, contexts } = await databases(era);
    const heard: string[] = [];
    client.setNotificationHandler('notifications/resources/updated', ({ params }) => {
      heard.push(params.uri);
    });
    await get('staging');
    const uris = [uri, 'db://table/last'];
    if (era === 'modern') await client.listen({ resourceSubscriptions: uris });
    else for (const uri of uris) await client.subscribeResource({ uri });
    for (const name of ['prod', 'prod', 'staging']) contexts.get(name)?.resourcesChanged(uri);
    contexts.get('prod')?.resourcesChanged('db://table/last');
    await expect.poll(() => heard.toSorted()).toEqual(uris.toSorted());
  });
});
