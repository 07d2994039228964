import { isDeepStrictEqual } from 'node:util';
import type { JsonObject } from '@toolyard/core';
import type { Yard } from '../wiring/assemble.js';

/**
 * The fields of a `plugins` section that no longer say what runs, as they should be. `promotions`
 * has the plugins that were promoted or demoted in the page, with the promoted version if any.
 */
export function pluginChoices(
  section: unknown,
  { manager, plugins }: Pick<Yard, 'manager' | 'plugins'>,
  promotions: ReadonlyMap<string, string | undefined>,
): JsonObject {
  const written: JsonObject = Object(section);
  const listed = [written.disabled ?? []].flat();
  const namespaces = manager.status().filter(({ type }) => type === plugins?.transport.type);
  const off = namespaces.filter(({ state }) => state === 'stopped').map(({ name }) => name);
  const stays = (name: unknown): boolean =>
    off.some((it) => it === name) || !namespaces.some((it) => it.name === name);
  const disabled = [...new Set([...listed.filter(stays), ...off])];

  const promoted = { ...Object(written.promoted) };
  for (const [name, version] of promotions) {
    if (version) promoted[name] = version;
    else delete promoted[name];
  }
  return {
    ...(!isDeepStrictEqual(disabled, listed) && {
      disabled: disabled.length > 0 ? disabled : undefined,
    }),
    ...(!isDeepStrictEqual(promoted, { ...Object(written.promoted) }) && {
      promoted: Object.keys(promoted).length > 0 ? promoted : undefined,
    }),
  };
}
