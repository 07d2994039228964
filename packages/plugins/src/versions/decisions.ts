import { type Store, ToolyardError } from '@toolyard/core';
import { z } from 'zod';
import { pluginVersion } from '../manifest/manifest-schema.js';

const KEY = 'plugins/decisions';

const verdict = z.enum(['promoted', 'rolled_back']);

const record = z.object({
  version: z.literal(1),
  plugins: z.record(z.string(), z.record(pluginVersion, verdict)),
});

export type Verdict = z.infer<typeof verdict>;

/** For each plugin, the versions that were promoted or rolled back. */
export type Decisions = z.infer<typeof record>['plugins'];

export async function readDecisions(store: Store): Promise<Decisions> {
  return parse(await store.get(KEY));
}

/** Saves one verdict or, with `undefined`, withdraws it, and resolves with all. */
export async function saveDecision(
  store: Store,
  name: string,
  version: string,
  given: Verdict | undefined,
): Promise<Decisions> {
  const saved = await store.update(KEY, (stored) => {
    const plugins = parse(stored);
    const { [version]: _, ...others } = plugins[name] ?? {};
    const verdicts = given ? { ...others, [version]: given } : others;
    return { version: 1, plugins: { ...plugins, [name]: verdicts } };
  });
  return saved.plugins;
}

function parse(stored: unknown): Decisions {
  const plugins = stored === undefined ? {} : record.safeParse(stored).data?.plugins;
  if (plugins) return plugins;
  throw new ToolyardError(
    'CONFIG_INVALID',
    `The saved promotions (${KEY} in the store) are not of version 1. Upgrade Toolyard to use them.`,
  );
}
