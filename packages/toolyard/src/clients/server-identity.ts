import { type ExtensionConfig, extensionKey, isJsonObject, type SecretStore } from '@toolyard/core';
import { findReferences, unescapeLiterals } from '@toolyard/core/variables';
import type { Desktop } from './clients.js';

/** These say how a server is used, and not which server it is. */
const SETTINGS = new Set([
  'name',
  'enabled',
  'description',
  'display_name',
  'timeout',
  'max_timeout',
  'startup_timeout',
  'idle_timeout',
  'available_tools',
  'excluded_tools',
  'unprefixed',
  'lazy',
  'per',
  'max_instances',
  'sse_fallback',
]);
/** In these, `$NAME` is a reference too, and `$$` a dollar sign. */
const SHORT_FORMS = new Set(['uri', 'headers', 'cwd', 'socket']);

/** Which server an entry reaches, and with what. */
export interface Identity {
  /** Equal for two entries of the same server. It holds their secrets, so it is never shown or saved. */
  key: string;
  /** The key that it would have without its container or sandbox, so that confining it changes nothing. */
  unconfined: string;
  /** The variables without a default that are set nowhere. */
  needs: string[];
}

/** Two spellings are the same server if they come to the same once the stored secrets are filled in. */
export async function identityOf(
  entry: ExtensionConfig,
  secrets: Pick<SecretStore, 'get'>,
  environment: Desktop['environment'],
): Promise<Identity> {
  const { envs = {}, env_keys = [], ...rest } = entry;
  const needs = new Set<string>();
  const env = new Map<string, string>();

  async function expand(text: string, syntax: 'all' | 'explicit', own = env): Promise<string> {
    const plain = (part: string) => unescapeLiterals(part, syntax);
    let [expanded, done] = ['', 0];
    for (const { name, source, fallback, index, text: written } of findReferences(text, syntax)) {
      const value = source === 'caller' ? undefined : (own.get(name) ?? (await secrets.get(name)));
      const isUnset = value === undefined && environment[name] === undefined;
      if (isUnset && fallback === undefined && source !== 'caller') needs.add(name);
      // What the environment has now, the client's may not, so such a value stays a name.
      const unknown =
        (isUnset && source !== 'caller' && fallback) || `\0${source ?? 'env'}:${name}\0`;
      expanded += plain(text.slice(done, index)) + (value ?? unknown);
      done = index + written.length;
    }
    return expanded + plain(text.slice(done));
  }

  async function expandAll(value: unknown, syntax: 'all' | 'explicit'): Promise<unknown> {
    if (typeof value === 'string') return expand(value, syntax);
    if (Array.isArray(value)) return Promise.all(value.map((item) => expandAll(item, syntax)));
    if (!isJsonObject(value)) return value;
    const members = Object.entries(value).map(async ([key, item]) => [
      key,
      await expandAll(item, syntax),
    ]);
    return (await Promise.all(members)).sort();
  }

  const declared = env_keys.map((name): [string, string] => [name, `\${env:${name}}`]);
  for (const [name, text] of new Map([...declared, ...Object.entries(envs)]))
    env.set(name, await expand(text, 'explicit', new Map()));

  const fields = new Map<string, unknown>();
  for (const [field, value] of Object.entries(respelled(rest))) {
    if (SETTINGS.has(field) || isEmpty(value)) continue;
    fields.set(field, await expandAll(value, SHORT_FORMS.has(field) ? 'all' : 'explicit'));
  }
  const uri = fields.get('uri');
  if (typeof uri === 'string' && !uri.includes('\0') && URL.canParse(uri))
    fields.set('uri', new URL(uri).href);
  // A remote server gets no variables: they count only where a header or the address uses them.
  const variables = fields.has('uri') && !entry.client_id ? [] : [...env].sort();
  const all = [...fields].sort();
  const free = all.filter(([field]) => field !== 'container' && field !== 'sandbox');
  return {
    key: JSON.stringify([all, variables]),
    unconfined: JSON.stringify([free, variables]),
    needs: [...needs],
  };
}

function respelled(entry: ExtensionConfig): Record<string, unknown> {
  const { type, name, cmd, args, headers } = entry;
  if (type === 'builtin' || type === 'platform') return { ...entry, type: extensionKey(name) };
  if (type === 'stdio') return { ...entry, cmd: undefined, args: commandLine([cmd, args].flat()) };
  if (type !== 'streamable_http' && type !== 'legacy_sse') return entry;
  const named = Object.entries(isJsonObject(headers) ? headers : {});
  const lowered = Object.fromEntries(named.map(([header, text]) => [header.toLowerCase(), text]));
  return { ...entry, type: 'http', headers: lowered };
}

/** Without a terminal npx never asks, so its `-y` changes nothing. Nor does Windows' `cmd /c`. */
function commandLine(given: unknown[]): string[] {
  const words = given.filter((word) => typeof word === 'string');
  const isWrapped = /^cmd(?:\.exe)? \/c npx/i.test(words.slice(0, 3).join(' '));
  const [program = '', ...args] = isWrapped ? words.slice(2) : words;
  if (!/^npx(?:\.cmd)?$/.test(program)) return words;
  return ['npx', ...(/^(?:-y|--yes)$/.test(args[0] ?? '') ? args.slice(1) : args)];
}

function isEmpty(value: unknown): boolean {
  return (
    value === undefined || (typeof value === 'object' && Object.keys(value ?? {}).length === 0)
  );
}
