import { LOG_LEVELS } from '@toolyard/core';
import { withoutNulls } from '@toolyard/sdk/sections';
import * as z from 'zod';
import {
  isIssuer,
  isWebAddress,
  SCOPE,
  WRITE_A_PUBLIC_URL,
  WRITE_AN_ISSUER,
} from '../oidc/oidc-options.js';
import { CLIENT_CAPABILITIES } from '../questions/capabilities.js';

function fields<Shape extends z.ZodRawShape>(shape: Shape) {
  return withoutNulls(
    z.strictObject(shape, `write a map with the keys ${Object.keys(shape).join(', ')}`),
  );
}

const name = z.string('write a name').min(1, 'write a name');
const NAME_ONLY = 'write the name of a variable or secret, such as ALICE_TOKEN, never its value';
const variable = z.string(NAME_ONLY).regex(/^[A-Za-z_]\w*$/, NAME_ONLY);
const seconds = z
  .number('write a number of seconds')
  .min(0, 'write 0 or more seconds')
  .max(2_000_000, 'write at most 2000000 seconds');
const count = z.int('write a whole number').positive('write 1 or more');
const caller = {
  caller: name.describe("The caller's id."),
  roles: z
    .array(name, 'write a list of role names')
    .optional()
    .describe('Its roles, for access rules.'),
  tenant: name.optional().describe('Its tenant, for quotas and plugins.'),
};
const host = z
  .string('write a host name')
  .regex(/^(\*|[\w.-]+|\[[\da-f:.]+\])$/i, 'write a host name with no scheme or port, or "*"');
const origin = z
  .string('write an origin')
  .regex(/^[a-z][a-z\d+.-]*:\/\/[^/\s*]+$/i, 'write an origin such as https://app.example.com');

const token = fields({
  token_env: variable.describe('The variable or secret that holds the token.'),
  ...caller,
});

const oneOrMore = (advice: string) =>
  z.union([z.string().min(1, advice), z.array(z.string().min(1, advice)).min(1, advice)], advice);
/** A reference would be taken as it is written, and every token refused with no word of why. */
const hasNoReference = (value: string | string[]): boolean => !`${value}`.includes('${');
const NO_REFERENCE = 'write the value itself, since variables are not expanded here';
const ONE_SCOPE = 'write one scope, with no spaces or quotes';
const scopes = z.array(z.string(ONE_SCOPE).regex(SCOPE, ONE_SCOPE), 'write a list of scopes');

const oidc = fields({
  issuer: z
    .string(WRITE_AN_ISSUER)
    .refine(isIssuer, WRITE_AN_ISSUER)
    .refine(hasNoReference, NO_REFERENCE)
    .describe("The provider's address, as in its tokens."),
  audience: oneOrMore(
    'write what tokens for the gateway have in "aud", such as https://tools.example.com/mcp',
  )
    .refine(hasNoReference, NO_REFERENCE)
    .describe('What "aud" must hold, normally the URL at which clients reach /mcp.'),
  claims: fields({
    id: name.optional().describe("The claim with the caller's id. Default sub."),
    roles: oneOrMore('write the name of a claim, or a list of them')
      .optional()
      .describe('The claims with its roles, such as realm_access.roles.'),
    tenant: name.optional().describe('The claim with its tenant.'),
  })
    .optional()
    .describe('The claims that make the caller.'),
  scopes: scopes.optional().describe('The scopes that every token must have.'),
  request_scopes: scopes
    .optional()
    .describe('The scopes that clients are told to ask for. Default: scopes.'),
  caller_prefix: z.string('write text').optional().describe("Goes before each caller's id."),
  client_id: z
    .string('write the id in quotes')
    .min(1, 'write the id')
    .refine(hasNoReference, NO_REFERENCE)
    .optional()
    .describe("The gateway's own client, for login links. Default: it registers one."),
  client_secret_env: variable
    .optional()
    .describe("The variable or secret that holds that client's secret."),
}).refine(({ client_id, client_secret_env }) => client_id || !client_secret_env, {
  path: ['client_id'],
  error: 'write the id of the client whose secret client_secret_env names',
});

export const gatewaySchema = fields({
  tokens: z
    .array(token, 'write a list')
    .default([])
    .describe('Bearer tokens for HTTP, and whose they are.'),
  oidc: oidc.optional().describe('The provider whose access tokens let callers in on HTTP.'),
  public_url: z
    .string(WRITE_A_PUBLIC_URL)
    .refine(isWebAddress, WRITE_A_PUBLIC_URL)
    .refine(hasNoReference, NO_REFERENCE)
    .optional()
    .describe('Where browsers and clients reach the gateway. Default: from oidc.audience.'),
  local: fields(caller).optional().describe('Who a client is on stdio, or on HTTP with no tokens.'),
  allowed_hosts: z
    .array(host, 'write a list of host names')
    .optional()
    .describe('Names for the Host header beside those of loopback, or "*".'),
  allowed_origins: z
    .array(origin, 'write a list of origins')
    .optional()
    .describe('The origins of web pages that may use the gateway.'),
  client_capabilities: z
    .array(
      z.enum(CLIENT_CAPABILITIES, `write one of ${CLIENT_CAPABILITIES.join(', ')}`),
      'write a list',
    )
    .optional()
    .describe(
      'What extensions are told that clients can answer. Default on HTTP: elicitation, sampling and apps. On stdio it narrows what the client declares, and listing roots also gives them to extensions outside a call.',
    ),
  wait_for_tasks: z
    .boolean('write true or false')
    .optional()
    .describe('Whether the gateway waits for a task when its client cannot. Default true.'),
  limits: fields({
    body_mb: z
      .number('write a number')
      .positive('write more than 0')
      .max(500, 'write at most 500')
      .optional()
      .describe('The largest request body. Default 4.'),
    sessions: count.optional().describe('The most sessions, streams and held calls. Default 1000.'),
    sessions_per_caller: count.optional().describe('The most of those for one caller.'),
    session_idle_timeout: seconds
      .positive('write more than 0 seconds')
      .optional()
      .describe('Seconds that an unused session lasts. Default 1800.'),
    rate: count
      .optional()
      .describe('Requests of one caller in a window. Default 1000 with tokens.'),
    window: seconds
      .positive('write more than 0 seconds')
      .optional()
      .describe('The seconds of that window. Default 1.'),
    unread_mb: z
      .number('write a number')
      .positive('write more than 0')
      .optional()
      .describe('The most that waits for all clients to read it. Default 1024.'),
    stall_timeout: seconds
      .positive('write more than 0 seconds')
      .optional()
      .describe('Seconds that a client may read nothing. Default 60, and on stdio 600.'),
  })
    .prefault({})
    .describe('What clients may use up.'),
  drain_delay: seconds
    .optional()
    .describe('Seconds that a closing gateway goes on serving. Default 0.'),
  drain_timeout: seconds
    .optional()
    .describe('Seconds that requests in flight then get. Default 25.'),
  log_level: z
    .enum(LOG_LEVELS, `write one of ${LOG_LEVELS.join(', ')}`)
    .optional()
    .describe('The least level of the JSON log. Default info on HTTP.'),
})
  .prefault({})
  .describe('How "toolyard serve" offers the tools, and to whom.');

export type GatewaySection = z.output<typeof gatewaySchema>;
