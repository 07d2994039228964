import type { ScopeOptions } from '../contract/index.js';
import type { Core } from '../core.js';
import { isStrings } from '../json-object.js';
import { Audience } from '../lifecycle/audience.js';
import { extensionKey } from '../naming/public-name.js';
import { callerKey, ownerFor } from '../owners.js';
import { ToolyardError } from '../toolyard-error.js';

/** Begins a conversation, or joins it. It returns what leaves it, and the last to leave ends it. */
export function openScope(
  core: Core,
  options: ScopeOptions & { session: string },
): () => Promise<void> {
  const { registry, requests, services } = core;
  const { caller, session, extensions = [], roots = [], workingDirectory = '' } = options;
  if (services.closed) throw new ToolyardError('UNAVAILABLE', 'The manager is closed.');
  if (!isStrings([session, workingDirectory]) || !isStrings(extensions) || !isStrings(roots)) {
    const message =
      "A scope's session and workingDirectory are strings, and its extensions and roots are lists of strings.";
    throw new ToolyardError('INVALID_ARGUMENTS', message);
  }
  const conversation = registry.conversations.open(options);
  const removeInstances = (): void => {
    const audience = new Audience(registry, options);
    for (const pool of registry.pools) {
      const owned = pool.per === 'session' && audience.existing(pool);
      if (owned) pool.remove(owned);
    }
  };
  // One that was started before the scope works in another folder.
  if (conversation.scopes === 1 && Object.keys(conversation.services).length > 0) removeInstances();
  for (const name of extensions) {
    if (!registry.supervisors.has(extensionKey(name)) && !registry.readiness.discoveries.busy)
      services.events.warn(`A scope names the extension "${name}", but there is none yet.`);
  }

  return async () => {
    if (!registry.conversations.close(conversation)) return;
    requests.cancel(
      'scope',
      // A started task outlives the scope that started it.
      ({ options: other, sendAsTask }) =>
        !sendAsTask && other.session === session && callerKey(other.caller) === callerKey(caller),
    );
    removeInstances();
    await registry.connections.closeOwned(
      'has ended with its scope.',
      ownerFor('session', options),
    );
  };
}
