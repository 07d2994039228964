import type { Config, Problem } from '@toolyard/config';
import type { ExtensionConfig, InvalidEntry } from '@toolyard/core';

/** What the manager is given for a config's extensions, the invalid ones too. */
export function entriesOf(
  { extensions, invalid }: Config,
  lazy = false,
): (ExtensionConfig | InvalidEntry)[] {
  return [...extensions.map((entry) => (lazy ? { ...entry, lazy } : entry)), ...invalid];
}

/** The problems to warn of. An entry that is invalid shows in the status instead. */
export function warningsOf({ problems, invalid }: Config): Problem[] {
  return problems.filter(
    ({ severity, extension }) =>
      severity === 'warning' || !invalid.some(({ name }) => name === extension),
  );
}
