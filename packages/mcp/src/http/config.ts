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
const text = z.union([z.string(), z.number(), z.boolean()], 'expected text').transform(String);

/** Parses those fields. A transport adds its own with `safeExtend`. */
export const httpConfigSchema = z
  .object({
    uri: z.string(URI_HELP).trim().min(1, URI_HELP),
    headers: z.record(z.string(), text, 'expected a map of header names to values').optional(),
    socket: z.string().optional(),
    client_id: text.optional(),
    client_secret_key: z.string().optional(),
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
  });
