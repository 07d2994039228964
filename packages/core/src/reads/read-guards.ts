import type { ReadRequest } from '../contract/index.js';
import type { Core } from '../core.js';
import type { Audience } from '../lifecycle/audience.js';
import { asToolyardError, messageOf, ToolyardError } from '../toolyard-error.js';

/** Throws if a guard refuses the read. */
export async function guardRead({ services }: Core, request: ReadRequest): Promise<void> {
  try {
    for (const guard of services.parts.guards) await guard.read?.(request);
  } catch (thrown) {
    const lead = `A guard refused to read from "${request.extension}"`;
    const error = asToolyardError(thrown, 'FORBIDDEN', lead);
    error.extension ??= request.extension;
    throw error;
  }
}

/** The items that no guard refuses. */
export async function allowed<Item extends { extension: string }>(
  core: Core,
  items: Item[],
  request: Pick<ReadRequest, 'kind' | 'caller'>,
  nameOf: (item: Item) => string,
): Promise<Item[]> {
  const kept = items.map(async (item) => {
    try {
      await guardRead(core, { ...request, extension: item.extension, name: nameOf(item) });
      return [item];
    } catch (error) {
      const refused = error instanceof ToolyardError && error.code === 'FORBIDDEN';
      if (!refused) core.services.events.warn(messageOf(error), item.extension);
      return [];
    }
  });
  return (await Promise.all(kept)).flat();
}

/** The extensions' instructions, as the guards leave them for this caller. */
export async function guardedInstructions(
  core: Core,
  audience: Audience,
): Promise<{ extension: string; instructions: string }[]> {
  const { caller } = audience;
  await audience.allListed();
  const all = audience.instances().flatMap(({ name: extension, list }) => {
    const instructions = list.offered && list.listing?.instructions;
    return instructions ? [{ extension, instructions }] : [];
  });
  const kept = await allowed(core, all, { kind: 'instructions', caller }, () => '');
  for (const item of kept) {
    for (const guard of core.services.parts.guards) {
      const { extension, instructions } = item;
      item.instructions = (await guard.instructions?.(instructions, { extension })) ?? instructions;
    }
  }
  return kept;
}
