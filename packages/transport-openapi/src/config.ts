import { z } from 'zod';

/** The fields of an extension that is an HTTP API with an OpenAPI description. */
export interface OpenApiConfig {
  /** The description: a path from the working directory, or a URL. It may hold variables. */
  spec: string;
  /** Where all requests go, in place of the description's servers. It may hold variables. */
  uri?: string | undefined;
  /** Sent with every request. Values may hold variables. */
  headers?: Record<string, string> | undefined;
  /** A key, a token or `user:password` for each security scheme, by its name in the description. */
  credentials?: Record<string, string> | undefined;
  /** Values for the variables in the servers' URLs. Default: those of the description. */
  server_variables?: Record<string, string> | undefined;
  /** Offers only the operations that have one of these tags. Default: all. */
  tags?: string[] | undefined;
  /** Leaves out the operations that have one of these tags. It wins over `tags`. */
  excluded_tags?: string[] | undefined;
  /** The folders and URLs below which a `$ref` is read. True means beside `spec`. Default none. */
  outside_refs?: boolean | string[] | undefined;
}

const SPEC_HELP = 'give the path or URL of the OpenAPI description, such as ./openapi.yaml';
const text = z.union([z.string(), z.number(), z.boolean()], 'expected text').transform(String);
const texts = z.union([z.array(text), z.string().transform((one) => [one])], 'expected a list');
const mapOf = (keys: string) => z.record(z.string(), text, `expected a map of ${keys} to values`);

export const configSchema = z.object({
  spec: z.string(SPEC_HELP).trim().min(1, SPEC_HELP),
  uri: z.string('expected a URL, such as https://api.example.com/v1').trim().optional(),
  headers: mapOf('header names').optional(),
  credentials: mapOf("security schemes' names").optional(),
  server_variables: mapOf('names').optional(),
  tags: texts.optional(),
  excluded_tags: texts.optional(),
  outside_refs: z
    .union([z.boolean(), texts], 'expected true, false or a list of folders and URLs')
    .optional(),
});
