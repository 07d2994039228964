import type { Caller } from '@toolyard/core';
import { MASK } from '@toolyard/core/secrets';
import { credentialKey, credentialReferences } from '@toolyard/core/variables';
import { decodeText } from '@toolyard/sdk/text';
import { systemSecretStore } from '@toolyard/store-keyring';
import { describeOwner, otherTenant } from '../cli/caller.js';
import { prompt } from '../cli/prompts.js';
import { readAtMost } from '../cli/read-at-most.js';
import type { Session } from '../cli/session.js';
import { readingConfig, usageError } from '../cli/usage-error.js';
import { openCallerSecrets } from '../wiring/caller-secrets.js';
import { readConfig } from '../wiring/config-source.js';
import { unsharedSecrets } from '../wiring/unshared-secrets.js';

type Action = 'set' | 'check' | 'delete';

const MOST_BYTES = 64 * 1024;
/** A password may have three stars in it, so they count only as a whole word, field or value. */
const MASKED = /(?:^|[\s=:"'/])\*{3}(?:$|[\s@&;"'/])/;

export async function secret(session: Session, action: Action, name: string): Promise<void> {
  if (!/^[\w.-]+$/.test(name)) {
    throw usageError(
      'The name of a secret has letters, digits, "_", "." and "-". Give its value at the prompt or on standard input, never as an argument.',
    );
  }
  const { output, caller } = session;
  if (caller) return callerSecret(session, action, name, caller);
  const secrets = systemSecretStore();
  const inEnvironment = process.env[name] !== undefined;
  if (action === 'set') {
    await secrets.set(name, await readValue(session, name));
    const location = await secrets.location();
    output.result({ name, stored: true, location }, () => `Stored ${name} in ${location}.`);
  } else {
    const stored = (await secrets.get(name)) !== undefined;
    if (action === 'delete') await secrets.delete(name);
    const found = action === 'delete' ? `Deleted ${name}.` : `${name} is stored.`;
    output.result(
      action === 'delete' ? { name, deleted: stored } : { name, stored, inEnvironment },
      () => (stored ? found : `${name} is not stored.`),
    );
    if (action === 'check' && !stored && !inEnvironment) session.exitCode = 1;
  }
  if (inEnvironment)
    output.warn(`${name} is set in the environment, and that value is the one in use.`);
}

/** A caller's value of `${caller:NAME}`, in the place where a gateway with this config reads it. */
async function callerSecret(
  session: Session,
  action: Action,
  name: string,
  caller: Caller,
): Promise<void> {
  const { output } = session;
  const files = session.config.files();
  const config = await readingConfig(readConfig({ config: files }));
  const place = await readingConfig(openCallerSecrets(config));
  try {
    const { secrets } = place;
    const key = credentialKey(name, caller);
    const location = await place.location();
    const [what, facts] = [`${name} of ${describeOwner(caller)}`, { name, caller, location }];
    if (action === 'set') {
      await secrets.set(key, await readValue(session, name));
      output.result({ ...facts, stored: true }, () => `Stored ${what} in ${location}.`);
    } else {
      // One that cannot be read can still be deleted, unless it is the key that is wrong.
      const isThere = secrets.get(key).then((value) => value !== undefined);
      const stored = await (action === 'delete' ? isThere.catch(() => true) : isThere);
      if (action === 'delete') await secrets.delete(key);
      const found = action === 'delete' ? `Deleted ${what} from` : `${what} is stored in`;
      output.result(
        { ...facts, [action === 'delete' ? 'deleted' : 'stored']: stored },
        () => `${stored ? found : `${what} is not stored in`} ${location}.`,
      );
      if (action === 'check' && !stored) session.exitCode = 1;
    }
  } finally {
    await place.close?.();
  }
  const isUsed = config.extensions.flatMap(credentialReferences).some((one) => one.name === name);
  const warnings = [
    files.length === 0 &&
      'There is no config here. If the gateway has a shared store, name its config with --config.',
    files.length > 0 &&
      action === 'set' &&
      !isUsed &&
      `No extension of this config has \${caller:${name}}.`,
    otherTenant(config, caller),
    ...unsharedSecrets(config).map(({ message }) => message),
  ];
  for (const warning of warnings) if (warning) output.warn(warning);
}

async function readValue({ signal }: Session, name: string): Promise<string> {
  const value = process.stdin.isTTY
    ? await prompt(`Value of ${name}: `, signal, true)
    : await readInput(signal);
  if (value === '')
    throw usageError(`The value is empty, so ${name} was left as it was. Type it, or pipe it in.`);
  if (MASKED.test(value)) {
    throw usageError(
      `The value holds ${MASK}, which is how a hidden value is shown, so ${name} was left as it was. Give the real value.`,
    );
  }
  return value;
}

async function readInput(signal: AbortSignal): Promise<string> {
  const bytes = await readAtMost(process.stdin, MOST_BYTES, signal);
  if (!bytes) throw usageError('A secret may have at most 64 KiB.');
  // `echo` ends what it writes with a line break.
  return textOf(bytes).replace(/\r?\n$/, '');
}

function textOf(bytes: Uint8Array): string {
  try {
    return decodeText(bytes, { fatal: true }).text;
  } catch {
    throw usageError(
      'The value is not valid UTF-8 or UTF-16, so nothing was stored. Convert it to UTF-8, or to base64 if it is binary.',
    );
  }
}
