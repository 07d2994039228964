import * as z from 'zod';

const OFFICIAL = 'io.modelcontextprotocol.registry/official';

/** The registry is written in Go, which gives `null` for an empty list. */
const listOf = <Item extends z.ZodType>(item: Item) =>
  z
    .array(item)
    .nullish()
    .transform((all) => all ?? []);
const text = z
  .string()
  .nullish()
  .transform((it) => it || undefined);

const input = z.object({
  description: text,
  isRequired: z.boolean().nullish(),
  isSecret: z.boolean().nullish(),
  format: text,
  value: text,
  default: text,
  choices: listOf(z.string()),
});
const variables = z.record(z.string(), input).nullish();
const field = input.extend({ variables, type: text, name: text, valueHint: text });
const transport = z.object({ type: z.string(), url: text, headers: listOf(field), variables });
const packaged = z.object({
  registryType: z.string(),
  registryBaseUrl: text,
  identifier: z.string(),
  version: text,
  runtimeHint: text,
  transport: transport.nullish(),
  runtimeArguments: listOf(field),
  packageArguments: listOf(field),
  environmentVariables: listOf(field),
});

const about = z.object({ name: z.string(), description: text, version: z.string() });
const meta = z
  .object({ [OFFICIAL]: z.object({ status: text, statusMessage: text }).nullish() })
  .nullish();

export const listedSchema = z
  .object({
    server: about.extend({ packages: listOf(packaged), remotes: listOf(transport) }),
    _meta: meta,
  })
  .transform(({ server, _meta }) => ({ server, ..._meta?.[OFFICIAL] }));

export const summarySchema = z
  .object({ server: about, _meta: meta })
  .transform(({ server, _meta }) => ({ ...server, status: _meta?.[OFFICIAL]?.status ?? 'active' }));

export const pageSchema = z.object({
  servers: z.array(z.unknown()).nullable(),
  metadata: z.object({ nextCursor: text }).nullish(),
});

/** One version of a server, with its status in the registry. */
export type Listed = z.output<typeof listedSchema>;
export type Summary = z.output<typeof summarySchema>;
export type Package = z.output<typeof packaged>;
export type Remote = z.output<typeof transport>;
/** An argument, variable or header. */
export type Field = z.output<typeof field>;
export type Variable = z.output<typeof input>;
