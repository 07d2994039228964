import { extensionKey, isJsonObject } from '@toolyard/core';
import type { Config } from '../config.js';

/**
 * The names by which access rules, quotas and fallbacks mean tools, each with its field. Only those
 * that `shaping` gives out are kept, so that other changes to the rules do not build it again.
 */
export function namedTools({ sections, extensions }: Config): Map<string, string> {
  const { access } = Object(sections.guards);
  const { quotas, fallbacks, rollouts } = Object(sections.policy);
  const lists = [Object(access).tools, ...membersOf(Object(access).roles)];
  const isNamespace = (name: unknown) =>
    extensions.some((one) => extensionKey(one.name) === extensionKey(String(name)));
  const fields = {
    'guards.access': lists
      .flatMap((one) => [Object(one).allow, Object(one).ask, Object(one).deny].flat())
      .filter((name) => !isNamespace(name)),
    'policy.quotas': [quotas].flat().map((quota) => Object(quota).tool),
    'policy.fallbacks': Object.entries(Object(fallbacks)).flat(2),
    'policy.rollouts': membersOf(rollouts)
      .flatMap((one) => [Object(one).stable, Object(one).candidate])
      .filter((name) => !isNamespace(name)),
  };
  const given = new Set(membersOf(sections.shaping).map((rule) => Object(rule).name));
  return new Map(
    Object.entries(fields).flatMap(([field, names]) =>
      names.flatMap((name) => (typeof name === 'string' && given.has(name) ? [[name, field]] : [])),
    ),
  );
}

function membersOf(value: unknown): unknown[] {
  return isJsonObject(value) ? Object.values(value) : [];
}
