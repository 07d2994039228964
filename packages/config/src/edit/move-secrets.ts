import type { ExtensionConfig } from '@toolyard/core';
import type { Config } from '../config.js';
import { maskConfig } from '../masking/mask-config.js';
import { maskEntrySecrets } from '../values/entry-values.js';
import { maskedValues, type PlacedValue, valueAt, withValues } from '../values/values.js';
import { type Stores, Variables } from './variables.js';

/** What counts as a secret, and which names the new variables may take. */
export interface MoveSecretsOptions extends Stores {
  /** Masks values that are known to be secrets, besides those that look like one. Default: none. */
  redact?<Data>(data: Data): Data;
  /** Copies an entry with a mask over each value to move. Default: over what looks like a secret. */
  mask?(entry: ExtensionConfig, redact: (value: unknown) => unknown): ExtensionConfig;
  /** Leaves a mask, and not the secret, in the places listed in `fixed`. Default false. */
  masksFixed?: boolean;
  /** Whether a secret may stay where it is, in the entry of this name. Default: none may. */
  keeps?(secret: PlacedValue, entry?: string): boolean;
}

/** Entries and sections with references in place of their secrets. */
export interface MovedSecrets extends Pick<Config, 'extensions' | 'sections'> {
  /** What each of those variables must be set to. */
  variables: ReadonlyMap<string, string>;
  /** The places of what may be a secret, but where a reference would not be expanded. */
  fixed: string[];
}

/**
 * Takes the secrets out of entries and sections, and leaves `${env:NAME}` in their places. It stores
 * nothing. Once `variables` are in the secret store, the result runs as the original did.
 */
export async function moveSecrets(
  source: Pick<Config, 'extensions'> & Partial<Pick<Config, 'sections'>>,
  options: MoveSecretsOptions = {},
): Promise<MovedSecrets> {
  const {
    redact = <Data>(data: Data): Data => data,
    mask = maskEntrySecrets,
    masksFixed,
    keeps,
  } = options;
  const config = { sections: {}, ...source, invalid: [], problems: [], searchPaths: [] };
  const variables = new Variables(config, options);
  const fixed: string[] = [];

  function sort<Data>(
    data: Data,
    masked: unknown,
    fitsIn: typeof Variables.fitsEntry,
    root: string[],
  ) {
    const fits = (it: PlacedValue): boolean => fitsIn(it, valueAt(masked, it.path));
    const hidden = maskedValues(data, masked).filter((it) => !keeps?.(it, root[0]));
    const stuck = hidden.filter((it) => !fits(it));
    fixed.push(...stuck.map(({ path }) => [...root, ...path].join('.')));
    const masks = stuck.map((it) => ({ ...it, value: valueAt(masked, it.path) }));
    return [withValues(data, masksFixed ? masks : []), hidden.filter(fits)] as const;
  }

  const extensions: ExtensionConfig[] = [];
  for (const entry of config.extensions) {
    const masked = mask(entry, redact);
    const sorted = sort(entry, masked, Variables.fitsEntry, [entry.name]);
    extensions.push(await variables.outOfEntry(...sorted));
  }
  const masked = redact(maskConfig(config).sections);
  const sorted = sort(config.sections, masked, Variables.fitsSections, []);
  const sections = await variables.outOfSections(...sorted);
  return { extensions, sections, variables: variables.values, fixed };
}
