import { ExtensionManager, type JsonObject } from '@toolyard/core';
import { streamableHttp } from '../src/index.js';
import { agreeingUser } from './oauth-provider.js';

/** What the suite tells a client about a scenario. */
interface Given {
  client_id?: string;
  client_secret?: string;
  name?: string;
  private_key_pem?: string;
  signing_algorithm?: string;
  toolCalls?: { name: string; arguments: JsonObject }[];
}

interface Schema {
  properties?: Record<string, { type?: string; default?: unknown }>;
  required?: string[];
}

const SAMPLES: JsonObject = { string: 'text', number: 2, integer: 2, boolean: true };

/** The client that the official conformance suite judges: it uses all that the server offers. */
export async function runScenario(uri: string, given: Given): Promise<void> {
  const oauth = {
    ...agreeingUser,
    redirectUrl: 'http://localhost:3000/callback',
    // The suite expects this id. Nothing fetches it.
    clientMetadataUrl: 'https://conformance-test.local/client-metadata.json',
  };
  await using manager = new ExtensionManager({
    transports: [streamableHttp({ oauth })],
    environment: { CLIENT_SECRET: given.client_secret, PRIVATE_KEY: given.private_key_pem },
    handlers: {
      elicitation: ({ requestedSchema }) => ({
        action: 'accept',
        content: sample(requestedSchema ?? {}),
      }),
    },
  });
  await manager.addExtension({
    type: 'streamable_http',
    name: 'suite',
    uri,
    startup_timeout: 240,
    client_id: given.client_id,
    client_secret_key: given.client_secret && 'CLIENT_SECRET',
    grant: given.name?.includes('client-credentials') ? 'client_credentials' : undefined,
    private_key_key: given.private_key_pem && 'PRIVATE_KEY',
    private_key_algorithm: given.signing_algorithm,
  });
  const tools = await manager.listTools();
  const calls =
    given.toolCalls?.map((call) => ({ name: `suite__${call.name}`, args: call.arguments })) ??
    tools.map(({ name, inputSchema }) => ({ name, args: sample(inputSchema) }));
  for (const { name, args } of calls) await manager.callTool(name, args);
  for (const { uri } of await manager.listResources()) await manager.readResource(uri);
  for (const { name } of await manager.listPrompts()) await manager.getPrompt(name);
}

/** Values for the required members of a schema that have no default. */
function sample({ properties = {}, required = [] }: Schema): JsonObject {
  const names = required.filter((name) => properties[name]?.default === undefined);
  return Object.fromEntries(names.map((name) => [name, SAMPLES[properties[name]?.type ?? '']]));
}
