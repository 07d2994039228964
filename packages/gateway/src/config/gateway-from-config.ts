import { type Caller, type LogLevel, type SecretStore, ToolyardError } from '@toolyard/core';
import { lookUpSecret } from '@toolyard/core/variables';
import { type BuiltSection, defineSection, type SectionArgument } from '@toolyard/sdk/sections';
import { bearerTokens } from '../http/bearer-tokens.js';
import type { OidcOptions } from '../oidc/oidc-options.js';
import type { GatewayVerifier, ServeHttpOptions } from '../options.js';
import type { ClientCapability } from '../questions/capabilities.js';
import { type GatewaySection, gatewaySchema } from './gateway-schema.js';

/** Where tokens and secrets are looked up: the environment first. */
interface LoadVerifierOptions {
  /** Default: the process's. */
  environment?: Readonly<Record<string, string | undefined>>;
  /** Default: none. */
  secrets?: Pick<SecretStore, 'get'>;
}

/** The `gateway` section of a config, checked. */
export interface GatewayConfig {
  /** For `serveStdio` and `serveHttp`. */
  options: ServeHttpOptions;
  /** The least severe level of the log, if the section names one. */
  logLevel: LogLevel | undefined;
  /** For `gatewayHandlers` and `waitForStdioClient`, if the section names any. */
  capabilities?: readonly ClientCapability[] | undefined;
  /** Looks the tokens up, and gives their verifier, or `undefined` if the section has none. */
  loadVerifier(options?: LoadVerifierOptions): Promise<GatewayVerifier | undefined>;
  /** Gives `options.oidc` with its client's secret looked up, which login links need if there is one. */
  loadOidc(options?: LoadVerifierOptions): Promise<OidcOptions | undefined>;
}

/** The `gateway` section. It adds no part to a manager, and building it reads no secret. */
export const gatewaySection = defineSection({
  name: 'gateway',
  schema: gatewaySchema,
  build: (settings): BuiltSection & GatewayConfig => configOf(settings),
});

/** Checks the raw `gateway` section, and throws `CONFIG_INVALID` if it is wrong. Reads no secret. */
export function gatewayFromConfig<const Given extends object>(
  raw: SectionArgument<Given, typeof gatewaySection.schema>,
): GatewayConfig {
  return configOf(gatewaySection.parse(raw));
}

function configOf(section: GatewaySection): GatewayConfig {
  const { limits } = section;
  return {
    options: {
      caller: section.local && callerOf(section.local),
      sessionCapabilities: section.client_capabilities,
      waitForTasks: section.wait_for_tasks,
      oidc: section.oidc && oidcOf(section.oidc),
      publicUrl: section.public_url,
      allowedHosts: section.allowed_hosts,
      allowedOrigins: section.allowed_origins,
      drainDelayMs: times(section.drain_delay, 1000),
      drainTimeoutMs: times(section.drain_timeout, 1000),
      limits: {
        bodyBytes: times(limits.body_mb, 2 ** 20),
        sessions: limits.sessions,
        sessionsPerCaller: limits.sessions_per_caller,
        sessionIdleMs: times(limits.session_idle_timeout, 1000),
        rate: limits.rate,
        windowMs: times(limits.window, 1000),
        unreadBytes: times(limits.unread_mb, 2 ** 20),
        stallTimeoutMs: times(limits.stall_timeout, 1000),
      },
    },
    logLevel: section.log_level,
    capabilities: section.client_capabilities,
    loadVerifier: (options = {}) => loadVerifier(section.tokens, options),
    loadOidc: (options = {}) => loadOidc(section.oidc, options),
  };
}

async function loadVerifier(
  entries: GatewaySection['tokens'],
  options: LoadVerifierOptions,
): Promise<GatewayVerifier | undefined> {
  if (entries.length === 0) return undefined;
  const tokens = entries.map(async (entry, index) => {
    const field = `tokens.${index}.token_env`;
    const token = await secretIn(entry.token_env, field, `"${entry.caller}" has no token`, options);
    return { token, caller: callerOf(entry) };
  });
  return bearerTokens(await Promise.all(tokens));
}

async function loadOidc(
  oidc: GatewaySection['oidc'],
  options: LoadVerifierOptions,
): Promise<OidcOptions | undefined> {
  if (!oidc?.client_secret_env) return oidc && oidcOf(oidc);
  const [field, loss] = ['oidc.client_secret_env', "the gateway's client has no secret"];
  return {
    ...oidcOf(oidc),
    clientSecret: await secretIn(oidc.client_secret_env, field, loss, options),
  };
}

async function secretIn(
  variable: string,
  field: string,
  loss: string,
  { environment = process.env, secrets }: LoadVerifierOptions,
): Promise<string> {
  const value = await lookUpSecret(variable, { environment, secrets });
  if (value) return value.trim();
  // What is not written like a variable may be the secret itself, put there by mistake.
  const name = /^[A-Z][A-Z\d]*(_[A-Z\d]+)+$|^[A-Z]+$/.test(variable) ? variable : 'NAME';
  throw new ToolyardError(
    'CONFIG_INVALID',
    `gateway.${field} names a variable that is not set, so ${loss}. Set ${name} in the environment or with "toolyard secret set ${name}".`,
  );
}

function oidcOf(oidc: NonNullable<GatewaySection['oidc']>): OidcOptions {
  return {
    issuer: oidc.issuer,
    audience: oidc.audience,
    claims: oidc.claims,
    scopes: oidc.scopes,
    requestScopes: oidc.request_scopes,
    callerPrefix: oidc.caller_prefix,
    clientId: oidc.client_id,
  };
}

function callerOf({ caller, roles, tenant }: NonNullable<GatewaySection['local']>): Caller {
  return { id: caller, ...(roles && { roles }), ...(tenant !== undefined && { tenant }) };
}

function times(value: number | undefined, factor: number): number | undefined {
  return value === undefined ? undefined : Math.ceil(value * factor);
}
