import type {
  CommonConfig,
  ContainerConfig,
  ExtensionConfig,
  SandboxConfig,
} from '../contract/config.js';
import type { JsonObject } from '../contract/tool.js';
import type { Transport, ValidationIssue } from '../contract/transport.js';
import { canonicalText, isJsonObject, isStrings, withoutNulls } from '../json-object.js';
import { didYouMean, nearNames } from '../naming/near-names.js';
import { extensionKey } from '../naming/public-name.js';
import type { Parts } from '../parts.js';
import { findMask } from '../secrets/find-mask.js';
import { ToolyardError } from '../toolyard-error.js';
import { credentialReferences, misplacedCredential } from '../variables/credential-references.js';
import type { VariableReference } from '../variables/references.js';
import { commonConfigSchema } from './common-config.js';
import { FILTER_ALIASES, ignoredKeys, ownFields } from './ignored-keys.js';

const INSTANCE_IDLE_SECONDS = 900;

/** A config whose common fields are checked, with their defaults. Its variables are unresolved. */
export interface Entry {
  readonly key: string;
  readonly config: ExtensionConfig;
  readonly enabled: boolean;
  /** Equal for configs that mean the same. */
  readonly fingerprint: string;
  readonly transport: Transport;
  readonly container: ContainerConfig | undefined;
  readonly sandbox: SandboxConfig | undefined;
  /** The `${caller:NAME}` that it holds. */
  readonly credentials: readonly VariableReference[];
  readonly timeoutMs: number;
  readonly maxTimeoutMs: number;
  readonly startupTimeoutMs: number;
}

/** An entry whose own fields its transport has accepted. */
export interface CheckedEntry extends Entry {
  readonly parsed: CommonConfig;
}

export function sameEntry(a: Entry, b: Entry | undefined): boolean {
  return a.fingerprint === b?.fingerprint && a.transport === b.transport;
}

export function readEntry(input: unknown, parts: Parts): Entry {
  if (!isJsonObject(input)) {
    const message = 'An extension config must be an object with a type and a name.';
    throw new ToolyardError('CONFIG_INVALID', message);
  }
  // Compiling the schema takes longer than checking a few entries without it.
  const { data, error } = commonConfigSchema.safeParse(tidied(input), { jitless: true });
  if (error) throw invalid(String(input.name ?? 'with no name'), describe(error.issues));
  const config = { enabled: true, lazy: false, timeout: 300, startup_timeout: 60, ...data };
  const { name, type } = config;
  const mask = findMask(config);
  if (mask) throw invalid(name, mask.message);
  const credentials = credentialReferences(config);
  const misplaced = misplacedCredential(credentials, config);
  if (misplaced) throw invalid(name, misplaced);
  if (credentials[0]) config.per ??= 'caller';
  if (config.per) config.idle_timeout ??= INSTANCE_IDLE_SECONDS;
  const transport = parts.transports.get(type);
  if (!transport) throw invalid(name, unknownType(type, [...parts.transports.keys()]));
  const { shape } = commonConfigSchema;
  // A type that has a field of its own by that name keeps it.
  const isCommon = (ownFields(transport)?.sandbox ?? shape.sandbox) === shape.sandbox;
  const own = { container: config.container, sandbox: isCommon ? config.sandbox : undefined };
  const container = (own.container ?? parts.container) || undefined;
  const wanted = own.sandbox ?? parts.sandbox ?? false;
  const sandbox = wanted === false ? undefined : wanted === true ? {} : wanted;
  for (const [kind, place, maker] of [
    ['container', container, 'docker'],
    ['sandbox', sandbox, 'sandbox'],
  ] as const) {
    if (transport.containable === false) {
      if (own[kind])
        throw invalid(name, `the type "${type}" cannot run in a ${kind}. Remove "${kind}".`);
    } else if (container && sandbox !== undefined) {
      throw invalid(name, 'it is to run in a container and a sandbox. Set one of them to false.');
    } else if (place !== undefined && !parts.launchers[kind]) {
      const fix = `Pass launchers: { ${kind}: ${maker}Launcher() }.`;
      const problem = `it is to run in a ${kind}, but the manager has no launcher for that.`;
      throw invalid(name, `${problem} ${fix}`);
    }
  }
  return {
    key: extensionKey(config.name),
    config,
    enabled: config.enabled,
    fingerprint: canonicalText([config, container, sandbox]),
    transport,
    container,
    sandbox,
    credentials,
    timeoutMs: config.timeout * 1000,
    maxTimeoutMs: (config.max_timeout ?? Math.max(3600, config.timeout)) * 1000,
    startupTimeoutMs: config.startup_timeout * 1000,
  };
}

/** `warn` hears of keys that are ignored, which are often the reason for a refusal too. */
export async function checkEntry(
  entry: Entry,
  warn?: (message: string) => void,
): Promise<CheckedEntry> {
  const { config, transport } = entry;
  const outcome = await transport.config['~standard'].validate(config);
  for (const problem of ignoredKeys(config, transport, !outcome.issues && outcome.value))
    warn?.(`Extension "${config.name}": ${problem}`);
  if (config.max_instances && !config.per)
    warn?.(`Extension "${config.name}": "max_instances" is ignored without "per".`);
  if (outcome.issues) throw invalid(config.name, describe(outcome.issues));
  return { ...entry, parsed: { ...config, ...(isJsonObject(outcome.value) && outcome.value) } };
}

/** Takes what people write for what they mean: null for unset, a number for its digits. */
function tidied(input: JsonObject): JsonObject {
  const config = withoutNulls(input);
  for (const [alias, key] of FILTER_ALIASES)
    if (isStrings(config[alias])) config[key] ??= config[alias];
  if (isJsonObject(config.container)) config.container = withoutNulls(config.container);
  if (isJsonObject(config.envs)) {
    const envs = Object.entries(withoutNulls(config.envs));
    config.envs = Object.fromEntries(
      envs.map(([name, value]) => [name, typeof value === 'object' ? value : String(value)]),
    );
  }
  return config;
}

function unknownType(type: string, known: readonly string[]): string {
  if (type === 'sse') {
    return 'the type "sse" is no longer part of MCP. Use type: streamable_http with the server\'s new address, which often ends in /mcp in place of /sse, or type: legacy_sse if it has none.';
  }
  const served = known.length > 0 ? `It serves: ${known.join(', ')}.` : 'It has no transports.';
  return `the manager has no transport for the type "${type}". ${served}${didYouMean(nearNames(type, known)) || ' Add one to "transports".'}`;
}

function describe(issues: readonly ValidationIssue[]): string {
  const lines = issues.map(({ path = [], message }) => {
    const field = path.map((step) => String(typeof step === 'object' ? step.key : step)).join('.');
    return field ? `${field}: ${message}` : message;
  });
  return lines.join('; ');
}

function invalid(extension: string, problem: string): ToolyardError {
  const message = `The config of extension "${extension}" is invalid: ${problem}`;
  return new ToolyardError('CONFIG_INVALID', message, { extension });
}
