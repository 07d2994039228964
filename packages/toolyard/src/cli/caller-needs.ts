import type { Config } from '@toolyard/config';
import type { Caller, ExtensionConfig, ExtensionStatus } from '@toolyard/core';
import { credentialReferences } from '@toolyard/core/variables';
import { awaitedFromCaller, describeOwner } from './caller.js';

/** What keeps an extension with `per` from serving this caller or the host, and how to give it. */
export interface Need {
  /** A few words, for a table. */
  summary: string;
  message: string;
}

/** The names of the `${caller:NAME}` that an entry cannot start without. */
export function requiredCredentials(entry: ExtensionConfig | undefined): string[] {
  const references = entry ? credentialReferences(entry) : [];
  const required = references.filter(({ fallback }) => fallback === undefined);
  return [...new Set(required.map(({ name }) => name))];
}

export function needOf(
  status: ExtensionStatus,
  config: Config,
  caller: Caller | undefined,
): Need | undefined {
  const { name, state, error } = status;
  const entry = config.extensions.find((one) => one.name === name);
  const required = !caller && state === 'idle' && requiredCredentials(entry).join(' and ');
  const what = required || awaitedFromCaller(status);
  if (!what) return undefined;
  const summary = `needs ${what}`;
  if (!caller) {
    const own = error?.details?.login ? ', or log in for yourself with "toolyard login"' : '';
    const message = `${name} needs ${what} from each caller. Use --caller ID to see it as one${own}.`;
    return { summary, message };
  }
  const [missing] = error?.details?.missing ?? [];
  const command = missing ? `secret set ${missing}` : `login ${name}`;
  const flags = caller.tenant ? '--caller and --tenant' : '--caller';
  const message = `${name} needs ${what} from ${describeOwner(caller)}. Run "toolyard ${command}" with the same ${flags}.`;
  return { summary, message };
}
