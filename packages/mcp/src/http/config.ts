import { z } from 'zod';

/** The fields of an extension that is an MCP server at a URL. */
export interface HttpConfig {
  /** The server's MCP endpoint. It may hold variables. */
  uri: string;
  /** Sent with every request to the server's origin. Values may hold variables. */
  headers?: Record<string, string>;
  /** A Unix socket to connect to in place of the host of `uri`; `@name` is an abstract one. */
  socket?: string;
  /** A registered OAuth client. Default: one is registered at login. */
  client_id?: string;
  /** The name of the variable or secret that holds that client's secret. */
  client_secret_key?: string;
  /** `client_credentials` logs that client in with no browser. Default `authorization_code`. */
  grant?: 'authorization_code' | 'client_credentials';
  /** For that grant, the name of the variable or secret that holds a key to sign with, as PEM or a JWK. */
  private_key_key?: string;
  /** The `kid` by which the provider knows that key. Default: a JWK's own, or none. */
  private_key_id?: string;
  /** The algorithm to sign with, such as `PS256`. Default: `RS256`, or that of the key's curve. */
  private_key_algorithm?: string;
  /** The OAuth scopes to ask for. Default: those that the server names. */
  scopes?: string[];
  /** The exact redirect of a registered OAuth client. Default: the host's, or one on 127.0.0.1. */
  redirect_uri?: string;
  /** An issuer to accept although the address of the provider's metadata names another. */
  oauth_issuer?: string;
  /** The OAuth `resource` to send, or `false` for none. Default: the one that the server names. */
  oauth_resource?: string | false;
}

const URI_HELP = "give the server's URL, such as https://example.com/mcp";
const GRANT_HELP = 'expected client_credentials or authorization_code';
const KEY_HELP =
  'expected the name of the variable or secret that holds the key, not the key itself';
const text = z.union([z.string(), z.number(), z.boolean()], 'expected text').transform(String);

/** Parses those fields. A transport adds its own with `safeExtend`. */
export const httpConfigSchema = z
  .object({
    uri: z.string(URI_HELP).trim().min(1, URI_HELP),
    headers: z.record(z.string(), text, 'expected a map of header names to values').optional(),
    socket: z.string().optional(),
    client_id: text.optional(),
    client_secret_key: z.string().optional(),
    grant: z.enum(['authorization_code', 'client_credentials'], GRANT_HELP).optional(),
    private_key_key: z
      .string(KEY_HELP)
      .refine((name) => !/-----|[{\n]/.test(name), KEY_HELP)
      .optional(),
    private_key_id: text.optional(),
    private_key_algorithm: z.string('expected an algorithm, such as RS256').optional(),
    scopes: z
      .union([z.array(z.string()), z.string().transform((all) => [all])], 'expected a list')
      .optional(),
    redirect_uri: z.string('expected a URL, such as http://localhost:8080/callback').optional(),
    oauth_issuer: z.string("expected the issuer's URL").optional(),
    oauth_resource: z
      .union([z.string(), z.literal(false)], 'expected the resource to send, or false for none')
      .optional(),
  })
  .refine((config) => !config.client_secret_key || config.client_id, {
    path: ['client_secret_key'],
    message: 'it is the secret of a registered client, so set client_id too',
  })
  .superRefine((config, context) => {
    const [field, message] = grantFault(config) ?? [];
    if (field) context.addIssue({ code: 'custom', path: [field], message });
  });

function grantFault(config: HttpConfig): [keyof HttpConfig, string] | undefined {
  const { grant, client_id, client_secret_key: secret, private_key_key: key } = config;
  if (key && secret) return ['private_key_key', 'set either it or client_secret_key, not both'];
  if (!key && (config.private_key_id || config.private_key_algorithm)) {
    return ['private_key_key', 'set it too, or remove private_key_id and private_key_algorithm'];
  }
  if (grant !== 'client_credentials') {
    return key ? ['private_key_key', 'it needs grant: client_credentials'] : undefined;
  }
  if (client_id && (secret || key)) return undefined;
  return ['grant', 'it needs client_id, and client_secret_key or private_key_key'];
}
