import * as z from 'zod';
import type { Entry } from '../config/entry.js';
import { canonicalText } from '../json-object.js';
import { shortHash } from '../naming/short-hash.js';
import { ownerKey } from '../owners.js';
import type { Services } from '../services.js';
import { cacheStore } from '../stores/cache-store.js';
import { settlesWithin, sleep } from '../timing/waits.js';
import { messageOf } from '../toolyard-error.js';
import type { Listing } from './listing.js';
import { repairTools } from './repair-tools.js';

const KEEP_MS = 30 * 24 * 3600 * 1000;
/** A store that is slow must not hold up a start. */
const READ_MS = 1000;
/** How long saving gives way to extensions that are still starting. */
const GIVE_WAY_MS = 500;

const savedList = z.object({
  version: z.literal(1),
  tools: z.custom<unknown[]>(Array.isArray),
  unprefixed: z.boolean(),
  instructions: z.string().optional(),
  hasResources: z.boolean(),
  hasPrompts: z.boolean(),
});

/** The list that an earlier run saved for this config. One of another version counts as none. */
export async function loadListing(entry: Entry, services: Services): Promise<Listing | undefined> {
  const { options, events, savedListReads } = services;
  if (!options.store || !isSaved(entry, services)) return undefined;
  const warn = (message: string): void => events.warn(message, entry.config.name);
  const reading = cacheStore(options.store)
    .get(keyOf(entry, services))
    .catch((error) => {
      warn(`The saved tools of "${entry.config.name}" could not be read: ${messageOf(error)}`);
    });
  const inTime = settlesWithin(READ_MS, reading);
  savedListReads.add(inTime);
  if (!(await inTime)) return undefined;
  const stored = await reading;
  const saved = stored === undefined ? undefined : savedList.safeParse(stored).data;
  return saved && { ...saved, tools: repairTools(saved.tools, warn) };
}

export async function saveListing(
  entry: Entry,
  listing: Listing,
  services: Services,
): Promise<void> {
  const { options, events, redactor } = services;
  if (!options.store || !isSaved(entry, services) || listing.live) return;
  const { name } = entry.config;
  // Its secrets are forgotten if it is removed during the wait.
  const before = redactor.of(name);
  // Whoever waits for the first list is served first.
  await settlesWithin(GIVE_WAY_MS, services.starts.done());
  await sleep(0);
  try {
    const key = keyOf(entry, services);
    const value = { ...listing, version: 1 };
    // A masked list would differ from the live one, so a list that echoes a secret is not saved.
    if ([before, redactor.of(name)].some((known) => known.appearsIn(value)))
      await options.store.delete(key);
    else await cacheStore(options.store).set(key, value, { ttlMs: KEEP_MS });
  } catch (error) {
    events.warn(`The tools of "${name}" could not be saved: ${messageOf(error)}`, name);
  }
}

/** With `per`, only an instance has a list, and that of a session would outlast it. */
function isSaved({ config }: Entry, { owner }: Services): boolean {
  return !config.per || (owner !== undefined && owner.session === undefined);
}

function keyOf({ config, container, sandbox }: Entry, services: Services): string {
  const { options, workingDirectory, owner } = services;
  const { timeout, max_timeout, startup_timeout, idle_timeout, ...untimed } = config;
  const { enabled, lazy, description, max_instances, ...shaping } = untimed;
  // A server may offer other tools to a client that declares more.
  const declared = Object.entries(options.handlers?.capabilities ?? {});
  const text = canonicalText([shaping, container ?? sandbox, workingDirectory, ...declared]);
  return `${owner ? ownerKey(owner) : ''}tools/${shortHash(text, 1)}${shortHash(text, 2)}`;
}
