import type { ExtensionConfig } from '@toolyard/core';
import { isSecret, isSecretName, MASK } from '@toolyard/core/secrets';
import { findReferences } from '@toolyard/core/variables';
import type { Config } from '../config.js';
import { isPlainObject } from '../syntax/tree.js';
import { hide, looksLikePassword, type Masking, maskText, withoutLiterals } from './secret-text.js';

/** Fields that name a secret, a tool or an image, and hold no secret. */
const PUBLIC_FIELDS = new Set([
  'type',
  'name',
  'env_keys',
  'client_id',
  'client_secret_key',
  'private_key_id',
  'private_key_algorithm',
  'available_tools',
  'excluded_tools',
  'scopes',
  'oauth_issuer',
  'container',
  'tools',
]);
const PUBLIC_HEADER = /^(?:accept.*|content-.*|user-agent|host|origin|.*version)$/i;
/** A value of another header is shown only if it is too short and plain to be a key. */
const PLAIN_VALUE = /^[a-z]{0,7}(?:-[a-z]{1,10}-\d)?$|^\d{1,4}$/;

/**
 * Copies a config for display, with what looks like a secret replaced by `***`. References to
 * variables are kept. It goes by names, shapes and use, so a secret that reads like a plain
 * setting stays visible.
 */
export function maskConfig(config: Config): Config {
  return { ...config, ...maskParts(config, { bare: false, onSecret: () => {} }) };
}

/**
 * What `maskConfig` hides, for masking wherever else it turns up. `name` is the variable, header,
 * flag or field that it stands under, and empty for a secret that only its shape gave away.
 */
export function findSecrets(
  config: Partial<Pick<Config, 'extensions' | 'sections'>>,
): { name: string; value: string }[] {
  const found: { name: string; value: string }[] = [];
  maskParts(config, { bare: false, onSecret: (value, name) => found.push({ name, value }) });
  // A part that two rules hide is a mask by the time the second sees it.
  return found.filter(({ value }) => !value.includes(MASK));
}

function maskParts(
  { extensions = [], sections = {} }: Partial<Config>,
  masking: Masking,
): Pick<Config, 'extensions' | 'sections'> {
  return {
    extensions: extensions.map((extension) => maskExtension(extension, masking)),
    sections: maskMembers(sections, masking, false),
  };
}

function maskExtension(extension: ExtensionConfig, masking: Masking): ExtensionConfig {
  const masked = { ...extension };
  for (const [field, value] of Object.entries(extension)) {
    if (PUBLIC_FIELDS.has(field) || field === 'envs') continue;
    // A key that was pasted in place of its name is masked like any other secret.
    if (field === 'private_key_key' && /^[\w.-]{1,64}$/.test(String(value))) continue;
    const bare = field === 'uri' || field === 'spec' || field === 'headers';
    masked[field] = maskValue(field, value, { ...masking, bare }, false);
  }
  if (extension.envs) masked.envs = maskVariables(extension, masking);
  return masked;
}

/** A variable is also secret if the entry says so, or sends it in a header that is. */
function maskVariables(extension: ExtensionConfig, masking: Masking): Record<string, string> {
  const { envs = {}, env_keys = [], client_secret_key, private_key_key, headers } = extension;
  const sent = Object.entries(isPlainObject(headers) ? headers : {})
    .filter(([header]) => isSecretName(header))
    .flatMap(([, text]) => findReferences(String(text), 'all'))
    .filter(({ source }) => source !== 'caller');
  const secrets = new Set([
    ...env_keys,
    client_secret_key,
    private_key_key,
    ...sent.map(({ name }) => name),
  ]);
  return Object.fromEntries(
    Object.entries(envs).map(([name, value]) => {
      const text = withoutLiterals(value);
      const secret =
        secrets.has(name) ||
        isSecretName(name, text) ||
        isSecret(name, text) ||
        looksLikePassword(text);
      return [name, secret ? hide(value, name, masking) : maskText(value, masking)];
    }),
  );
}

function maskMembers(members: object, masking: Masking, secret: boolean): Record<string, unknown> {
  return Object.fromEntries(
    Object.entries(members).map(([name, value]) => [name, maskValue(name, value, masking, secret)]),
  );
}

function maskValue(name: string, value: unknown, masking: Masking, inSecret: boolean): unknown {
  const text = typeof value === 'object' ? undefined : String(value);
  const secret = inSecret || (isSecretName(name, text) && !name.endsWith('_env'));
  if (typeof value === 'string')
    return secret ? hide(value, name, masking) : maskText(value, masking);
  if (typeof value === 'number') return secret ? hide(String(value), name, masking) : value;
  if (Array.isArray(value)) {
    return value.map((item, index) =>
      maskValue(flagOf(value[index - 1], item), item, masking, secret),
    );
  }
  if (!isPlainObject(value)) return value;
  if (name === 'shaping' && !secret) {
    // Its keys name tools, such as `vault__get_token`, and say nothing about what is below them.
    const rules = Object.entries(value);
    return Object.fromEntries(
      rules.map(([key, rule]) => [key, maskValue('', rule, masking, false)]),
    );
  }
  if (name !== 'headers') return maskMembers(value, masking, secret);
  return Object.fromEntries(
    Object.entries(value).map(([header, text]) => {
      const isPublic = PUBLIC_HEADER.test(header) || PLAIN_VALUE.test(String(text));
      return [header, maskValue(header, text, masking, !isPublic)];
    }),
  );
}

/** The flag, such as `--token`, of which an argument is the value. */
function flagOf(previous: unknown, item: unknown): string {
  const isFlag = typeof previous === 'string' && /^--?[\w-]+$/.test(previous);
  return isFlag && !String(item).startsWith('--') ? previous : '';
}
