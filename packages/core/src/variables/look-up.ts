import type { SecretStore } from '../contract/store.js';
import { isSecret } from '../secrets/is-secret.js';
import { MASK } from '../secrets/masked-copy.js';
import type { Redactor } from '../secrets/redactor.js';
import { messageOf, ToolyardError } from '../toolyard-error.js';
import { findReferences, replaceReferences } from './references.js';

/** Where variables are looked up. */
export interface VariableSources {
  /** Asked first. */
  readonly environment: Readonly<Record<string, string | undefined>>;
  /** Asked for what the environment lacks. Default: none. */
  readonly secrets?: Pick<SecretStore, 'get'>;
  /** Is told each value that comes from `secrets` or looks like a secret. Default: none. */
  readonly redactor?: Pick<Redactor, 'conceal'>;
}

/**
 * Expands `${env:NAME}`, `${NAME}` and their `:-default` in a setting, and leaves any other `$`.
 * For an unset variable it rejects with `CONFIG_INVALID`, naming `field`, such as `store.redis`.
 */
export async function expandVariables(
  text: string,
  field: string,
  sources: VariableSources,
): Promise<string> {
  const values = new Map<string, string | undefined>();
  for (const { name, source } of findReferences(text, 'braced')) {
    if (source === 'caller') {
      const message = `${field} is the same for all callers, so it cannot hold \${caller:${name}}. Use \${env:${name}}.`;
      throw new ToolyardError('CONFIG_INVALID', message);
    }
    if (!values.has(name)) values.set(name, await lookUpVariable(name, sources));
  }
  const unset = ({ name }: { name: string }) =>
    new ToolyardError('CONFIG_INVALID', unsetMessage(field, name));
  return replaceReferences(text, 'braced', ({ name }) => values.get(name), unset);
}

/** A key or token by name, from the environment or, if it is unset or empty there, the store. */
export async function lookUpSecret(
  name: string,
  { environment, secrets, redactor }: VariableSources,
): Promise<string | undefined> {
  try {
    const value = own(environment, name) || (await secrets?.get(name));
    if (value === MASK && !own(environment, name))
      throw new Error(
        `it was saved as ${MASK}, which is how a hidden value is shown. Set it again.`,
      );
    if (value) redactor?.conceal(value);
    return value;
  } catch (cause) {
    const message = `The secret ${name} could not be read: ${messageOf(cause)}`;
    // A config that is invalid is not tried again, and these may pass.
    const passing = /^(UNAVAILABLE|E[MN]FILE)$/.test(Object(cause).code);
    throw new ToolyardError(passing ? 'UNAVAILABLE' : 'CONFIG_INVALID', message, { cause });
  }
}

/** Unlike a key, a variable may be empty on purpose, and then the store is not asked. */
export async function lookUpVariable(name: string, sources: VariableSources) {
  const inherited = own(sources.environment, name);
  const value = inherited ?? (await lookUpSecret(name, sources));
  if (value !== undefined) concealIfSecret(name, value, sources);
  return value;
}

export function concealIfSecret(name: string, value: string, { redactor }: VariableSources): void {
  if (isSecret(name, value)) redactor?.conceal(value);
  redactor?.conceal(/:\/\/[^\s/:@]*:([^\s/@]+)@/.exec(value)?.[1] ?? '');
}

export function unsetMessage(owner: string, name: string, ways = ', or'): string {
  return `${owner} needs the variable ${name}, which is not set. Set it in the environment${ways} store it with "toolyard secret set ${name}".`;
}

/** Keeps `$constructor` from finding what every object inherits. */
export function own(record: VariableSources['environment'], name: string): string | undefined {
  const value = record[name];
  return typeof value === 'string' ? value : undefined;
}
