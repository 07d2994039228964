import type { ExtensionStatus, ListOptions, ManagerEvents } from '../contract/index.js';
import type { Core } from '../core.js';
import { Audience } from '../lifecycle/audience.js';
import { extensionKey } from '../naming/public-name.js';
import { callerKey, isOwner, ownerFor } from '../owners.js';
import type { Subscriptions } from '../reads/subscriptions.js';
import { shownTo } from './status.js';

type Heard = {
  [Name in keyof ManagerEvents]: (event: ManagerEvents[Name]) => ManagerEvents[Name] | false;
};

/**
 * Listens to what one caller may hear of an event: its own calls, the logs of its own instances, and
 * the changes of those and of the shared ones. Warnings and metrics are the host's, and so is
 * the wire, on which no guard has hidden anything yet.
 */
export function listenAs<Name extends keyof ManagerEvents>(
  { registry, services }: Core,
  subscriptions: Subscriptions,
  { caller, session }: ListOptions,
  name: Name,
  listener: (event: ManagerEvents[Name]) => void,
): () => void {
  const audience = (): Audience => new Audience(registry, asker);
  // This refuses a caller that has no id now, and not at each event.
  const { id, tenant } = ownerFor('caller', { caller });
  const asker = { caller: id === undefined ? undefined : { id, tenant }, session };
  const concerns = ({ owner }: Pick<ExtensionStatus, 'owner'>, extension?: string): boolean =>
    (!owner || isOwner(asker, owner)) &&
    (extension === undefined || audience().has(extensionKey(extension)));
  const heard: Heard = {
    status: (event) => concerns(event, event.name) && statusAs(audience(), event),
    tools: (event) => concerns(event) && event,
    resources: (event) =>
      concerns(event, event.extension) &&
      // Of a shared instance, it may be a URI that only another caller knows.
      (!event.uri ||
        !!event.owner ||
        !caller ||
        subscriptions.has(asker.caller, event.extension, event.uri)) &&
      event,
    prompts: (event) => concerns(event, event.extension) && event,
    // What a tenant's instance logs may be about any of its callers.
    log: (event) =>
      !!event.owner && event.owner.id === id && concerns(event, event.extension) && event,
    call: (event) =>
      callerKey(event.caller) === callerKey(asker.caller) &&
      (session === undefined || event.session === session) &&
      event,
    warning: () => false,
    metric: () => false,
    wire: () => false,
  };
  return services.events.on(name, (event) => {
    const shown = heard[name](event);
    return shown ? listener(shown) : undefined;
  });
}

/** The reason of a failure may be for the host alone, and a refused entry is. */
function statusAs(audience: Audience, event: ExtensionStatus): ExtensionStatus | false {
  if (!audience.caller || !event.error) return event;
  const instance = audience.peek(extensionKey(event.name));
  if (instance?.name !== event.name) return false;
  const message = shownTo(audience, instance).error?.message ?? 'It is down.';
  return { ...event, error: { ...event.error, message } };
}
