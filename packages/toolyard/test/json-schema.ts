import { commonConfigSchema, isJsonObject } from '@toolyard/core';
import { sandboxSchema } from '@toolyard/sdk/sections';
import { z } from 'zod';
import { ROWS } from '../src/sections/table.js';

const texts = z.array(z.string());
const scalars = z.record(z.string(), z.union([z.string(), z.number(), z.boolean(), z.null()]));
const common = { ...commonConfigSchema.shape, sandbox: sandboxSchema };

const COMMON_DESCRIPTIONS: Record<keyof typeof common, string> = {
  type: 'The kind of extension. It may be left out beside cmd, uri or code.',
  name: 'Default: the key of the entry.',
  enabled: 'Default true.',
  description: 'What the extension is for.',
  timeout: 'Seconds that a call may go without a result or progress. Default 300.',
  max_timeout: 'Seconds up to which progress renews the timeout. Default 3600.',
  startup_timeout: 'Seconds that connecting and the first list may take. Default 60.',
  available_tools: 'The only tools to offer, by their original names. Empty means all.',
  excluded_tools: 'Tools never to offer. It wins over available_tools.',
  unprefixed: "Offers the tools without the extension's prefix.",
  lazy: 'Starts the extension on first use. Default false.',
  idle_timeout:
    'Seconds unused after which it stops until it is needed. Default never, or 900 with per.',
  per: 'Gives each caller, tenant or session its own instance. Default: one for all, or caller beside ${caller:NAME}.',
  max_instances: 'With per, how many instances may run at once. Default 100.',
  envs: 'Its variables. A value may hold ${env:NAME}, ${env:NAME:-default}, ${caller:NAME} or ${literal:TEXT}.',
  env_keys: 'Secret variables, taken from the environment or else the secret store.',
  container: 'Runs it in an existing container (id) or a new one (image); false for the host.',
  sandbox: 'Confines its processes to the system, their own code and what is listed here.',
};

const bundled = { display_name: z.string().describe('A title for people to read.') };

const http = {
  uri: z.string().describe('The URL of the MCP endpoint. It may hold variables.'),
  headers: scalars.describe('Sent with every request. Values may hold variables.'),
  socket: z.string().describe('A Unix socket to connect through; @name for an abstract one.'),
  client_id: z.string().describe('A registered OAuth client.'),
  client_secret_key: z.string().describe("The name of the secret that holds the client's secret."),
  grant: z
    .enum(['authorization_code', 'client_credentials'])
    .describe('client_credentials logs the client in with no browser.'),
  private_key_key: z
    .string()
    .describe("The name of the secret that holds the client's private key."),
  private_key_id: z.string().describe('The kid by which the provider knows that key.'),
  private_key_algorithm: z.string().describe('The algorithm to sign with, such as PS256.'),
  scopes: texts.describe('The OAuth scopes to ask for.'),
  redirect_uri: z.string().describe('The exact redirect of a registered OAuth client.'),
  oauth_issuer: z
    .string()
    .describe('An issuer to accept although the address of the OAuth metadata names another.'),
  oauth_resource: z
    .union([z.string(), z.literal(false)])
    .describe('The OAuth resource to send, or false for none.'),
};

const OWN_FIELDS: Record<string, Record<string, z.ZodType>> = {
  stdio: {
    cmd: z.string().describe('The program to run, or a whole command line.'),
    args: z.array(z.union([z.string(), z.number(), z.boolean()])).describe('Its arguments.'),
    cwd: z.string().describe('The folder in which it runs. Default: the working directory.'),
  },
  streamable_http: {
    ...http,
    sse_fallback: z
      .boolean()
      .describe('Tries the deprecated SSE transport if the server refuses this one.'),
  },
  legacy_sse: {
    ...http,
    uri: z.string().describe('The URL of the event stream, which often ends in /sse.'),
  },
  openapi: {
    spec: z
      .string()
      .describe('The OpenAPI description: a path from the working directory, or a URL.'),
    uri: z.string().describe("Where all requests go, in place of the description's servers."),
    headers: http.headers,
    credentials: scalars.describe(
      "A key, a token or user:password for each of the description's security schemes.",
    ),
    server_variables: scalars.describe("Values for the variables in the servers' URLs."),
    tags: texts.describe('Offers only the operations that have one of these tags.'),
    excluded_tags: texts.describe('Leaves out the operations that have one of these tags.'),
    outside_refs: z
      .union([z.boolean(), texts])
      .describe('The folders and URLs below which a $ref is read. True means beside spec.'),
  },
  builtin: bundled,
  platform: bundled,
  inline_python: {
    code: z.string().describe('An MCP server, or functions with type hints that become tools.'),
    dependencies: texts.describe('The PyPI packages that the code needs.'),
  },
  frontend: {
    tools: z.array(z.looseObject({ name: z.string() })).describe('The tools that a UI answers.'),
    instructions: z.string().describe('Guidance for the model on using the tools.'),
  },
};

/** What has no schema of its own to describe it: core's container, and a map of subsections. */
const OTHER_DESCRIPTIONS: Record<string, string> = {
  guards: 'The malware check, the variable blocklist and access control.',
  id: 'A container that is running already.',
  image: 'The image from which a container is made.',
  network: 'true, false or the name of a network.',
  mounts: 'The folders of the host that it sees.',
  source: 'The folder on the host.',
  target: 'Its path in the container.',
  writable: 'Default false.',
  memory_mb: 'The most memory that it may use.',
  cpus: 'The most processors that it may use.',
};

/** Each section's own schema, with subsections inside their section. */
async function sectionSchemas(): Promise<Record<string, z.ZodType>> {
  const schemas: Record<string, z.ZodType> = {};
  for (const [name, row] of ROWS) {
    const { schema } = await row.load();
    const [parent = name, key] = name.split('.');
    const siblings = schemas[parent] instanceof z.ZodOptional && schemas[parent].unwrap();
    const shape = siblings instanceof z.ZodObject ? siblings.shape : {};
    schemas[parent] = key ? z.strictObject({ ...shape, [key]: schema }).optional() : schema;
  }
  return schemas;
}

/** Lets every field that may be left out be null, as the sections do, and completes the descriptions. */
function forEditors(properties: object, required: unknown = []): object {
  const visit = (node: unknown): unknown => {
    if (Array.isArray(node)) return node.map(visit);
    if (!isJsonObject(node)) return node;
    // A strict validator refuses a schema with a format that it has not been taught.
    const { format: _, ...keywords } = node;
    const members = Object.entries(keywords).map(([key, value]) => [
      key,
      key === 'properties' && isJsonObject(value) ? forEditors(value, node.required) : visit(value),
    ]);
    return Object.fromEntries(members);
  };
  const fields = Object.entries(properties).map(([name, field]) => {
    const { description = OTHER_DESCRIPTIONS[name], ...schema } = field;
    if (Array.isArray(required) && required.includes(name))
      return [name, { description, ...Object(visit(schema)) }];
    const { default: fallback, anyOf, ...own } = schema;
    const forms = (anyOf ?? [own]).filter((form) => form.type !== 'null');
    return [
      name,
      { description, default: fallback, anyOf: [...forms.map(visit), { type: 'null' }] },
    ];
  });
  return Object.fromEntries(fields);
}

/** The JSON Schema of toolyard.yaml. As in the reader, null stands for a field that is not set. */
export async function configJsonSchema(): Promise<object> {
  const unset = (schema: z.ZodType, text = schema.description ?? '') =>
    schema.nullish().describe(text);
  const optional = (shape: Record<string, z.ZodType>) =>
    Object.fromEntries(Object.entries(shape).map(([key, schema]) => [key, unset(schema)]));
  const shared: Record<string, z.ZodType> = {
    ...common,
    type: z.string().meta({ examples: Object.keys(OWN_FIELDS) }),
    envs: scalars,
  };
  const described = Object.entries(COMMON_DESCRIPTIONS).map(([key, text]) => [
    key,
    unset(shared[key] ?? z.never(), text),
  ]);
  const plain = (schema: z.ZodType) => {
    const { $schema: _, ...rest } = z.toJSONSchema(schema, { target: 'draft-7', io: 'input' });
    return rest;
  };
  // A field's meaning depends on the type, which a third party's transport is free to choose.
  const byType = Object.entries(OWN_FIELDS).map(([type, shape]) => {
    const isImplied = ['stdio', 'streamable_http', 'inline_python'].includes(type);
    const condition = {
      properties: { type: { const: type } },
      required: isImplied ? [] : ['type'],
    };
    return Object.fromEntries([
      ['if', condition],
      ['then', plain(z.looseObject(optional(shape)))],
    ]);
  });
  const extension = { $ref: '#/definitions/extension' };
  const { properties = {} } = plain(
    z.looseObject({
      version: z.literal(1).optional().describe('The version of this format.'),
      ...(await sectionSchemas()),
    }),
  );
  return {
    $schema: 'http://json-schema.org/draft-07/schema#',
    title: 'toolyard.yaml',
    type: 'object',
    properties: {
      extensions: {
        description: 'The extensions by name, or a list in which each has a name.',
        anyOf: [
          { type: 'object', additionalProperties: extension },
          { type: 'array', items: extension },
          { type: 'null' },
        ],
      },
      ...forEditors(properties),
    },
    definitions: {
      extension: { ...plain(z.looseObject(Object.fromEntries(described))), allOf: byType },
    },
  };
}
