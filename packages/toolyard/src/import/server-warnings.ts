import type { ExtensionConfig } from '@toolyard/core';
import { stricterThan } from '../clients/restrictions.js';
import type { Server } from './group-servers.js';
import type { Source } from './sources.js';

export function titleOf({ client, scope, path }: Source): string {
  return scope === 'user' && client ? client.title : path;
}

/** Where `entry`, as the config will have it, does not do what it did in one of the clients. */
export function differences({ members, isNew }: Server, entry: ExtensionConfig): string[] {
  const name = JSON.stringify(entry.name);
  const warnings = members.flatMap(({ source, entry: own }) => {
    const stricter = stricterThan(own, entry);
    return stricter
      ? `${name} ${stricter} in ${titleOf(source)}, but not in the config, whose entry stays as it is.`
      : [];
  });
  const losers = members.filter((member) => stricterThan(entry, member.entry));
  if (losers[0] && isNew) {
    const where = [...new Set(losers.map(({ source }) => titleOf(source)))].join(', ');
    const fix =
      entry.enabled === false
        ? 'To use it, run "toolyard enable" with its name.'
        : 'To change that, edit its "available_tools" or "excluded_tools".';
    warnings.push(
      `${name} ${stricterThan(entry, losers[0].entry)}, unlike in ${where}: it allows only what all your clients allow. ${fix}`,
    );
  }
  if (isNew && entry.per === 'session' && members.every((member) => !member.entry.per)) {
    warnings.push(
      `${name} has a relative path, so it gets "per: session": each client starts its own, in its own folder. To share one, give it an absolute "cwd" and remove "per".`,
    );
  }
  return warnings;
}
