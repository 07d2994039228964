import { commonConfigSchema } from '@toolyard/core';
import { z } from 'zod';
import type { SECTIONS } from '../src/config.js';

const texts = z.array(z.string());
const scalars = z.record(z.string(), z.union([z.string(), z.number(), z.boolean(), z.null()]));
const common = commonConfigSchema.shape;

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
  idle_timeout: 'Seconds unused after which it stops until it is needed. Default never.',
  envs: 'Its variables. A value may hold ${env:NAME} or ${env:NAME:-default}.',
  env_keys: 'Secret variables, taken from the environment or else the secret store.',
  container: 'Runs it in an existing container (id) or a new one (image); false for the host.',
};

const bundled = { display_name: z.string().describe('A title for people to read.') };

const OWN_FIELDS: Record<string, Record<string, z.ZodType>> = {
  stdio: {
    cmd: z.string().describe('The program to run, or a whole command line.'),
    args: z.array(z.union([z.string(), z.number(), z.boolean()])).describe('Its arguments.'),
    cwd: z.string().describe('The folder in which it runs. Default: the working directory.'),
  },
  streamable_http: {
    uri: z.string().describe('The URL of the MCP endpoint. It may hold variables.'),
    headers: scalars.describe('Sent with every request. Values may hold variables.'),
    socket: z.string().describe('A Unix socket to connect through; @name for an abstract one.'),
    client_id: z.string().describe('A registered OAuth client.'),
    client_secret_key: z
      .string()
      .describe("The name of the secret that holds the client's secret."),
    scopes: texts.describe('The OAuth scopes to ask for.'),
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

const open = z.looseObject({});
const SECTION_SCHEMAS: Record<(typeof SECTIONS)[number], z.ZodType> = {
  transports: z
    .array(
      z.union([
        z.string(),
        z.looseObject({ package: z.string(), options: z.unknown().optional() }),
      ]),
    )
    .describe('Packages, by name or path, that add extension types.'),
  store: z
    .looseObject({
      redis: z.string().describe('The URL. It may hold ${env:NAME}.').optional(),
      prefix: z.string().describe('Begins every key.').optional(),
    })
    .describe('Keeps state in Redis, where replicas share it.'),
  guards: open.describe('The malware check, the variable blocklist and access control.'),
  policy: open.describe('Validation, retries, quotas, fallbacks, rollouts and result budgets.'),
  plugins: open.describe('Where plugins are found, and their settings.'),
  container: common.container.describe('Where extensions with no container of their own run.'),
  gateway: open.describe('How "toolyard serve" offers the tools, and to whom.'),
  search: open.describe('How tools are matched to a query.'),
  telemetry: open.describe('Switches on JSON logs and OpenTelemetry spans.'),
  model: open.describe('The language model for the parts that can use one.'),
};

/** The JSON Schema of toolyard.yaml. As in the reader, null stands for a field that is not set. */
export function configJsonSchema(): object {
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
  const { properties } = plain(
    z.looseObject({
      version: z.literal(1).optional().describe('The version of this format.'),
      search_paths: unset(texts, 'Further folders in which to look for commands.'),
      ...optional(SECTION_SCHEMAS),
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
      ...properties,
    },
    definitions: {
      extension: { ...plain(z.looseObject(Object.fromEntries(described))), allOf: byType },
    },
  };
}
