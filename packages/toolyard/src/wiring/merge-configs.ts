import { isDeepStrictEqual } from 'node:util';
import type { Config, Problem } from '@toolyard/config';
import { extensionKey } from '@toolyard/core';
import { stricterThan } from '../clients/restrictions.js';
import { mergeSections } from './merge-sections.js';

/** A config with the file that it was read from. */
export interface ConfigPart {
  file: string;
  config: Config;
}

/** Makes one config of several. Where two disagree the later one wins, with a warning. */
export function mergeConfigs(parts: readonly ConfigPart[]): Config {
  const clashes: Problem[] = [];
  const owners = new Map<string, ConfigPart>();
  for (const part of parts) {
    const { extensions, invalid } = part.config;
    for (const { name } of [...extensions, ...invalid]) {
      const earlier = owners.get(extensionKey(name));
      owners.set(extensionKey(name), part);
      if (earlier && earlier !== part) clashes.push(...clashOf(name, earlier, part));
    }
  }
  const sections = mergeSections(parts, (file, message) => {
    clashes.push({ severity: 'warning', file, message: `${file}: ${message}` });
  });

  const counts = (part: ConfigPart, name: string | undefined) =>
    name === undefined || (owners.get(extensionKey(name)) ?? part) === part;
  const includes = parts.flatMap(({ config }) => config.includes ?? []);
  return {
    extensions: parts.flatMap((it) => it.config.extensions.filter(({ name }) => counts(it, name))),
    invalid: parts.flatMap((it) => it.config.invalid.filter(({ name }) => counts(it, name))),
    problems: [
      ...parts.flatMap((it) => it.config.problems.filter(({ extension }) => counts(it, extension))),
      ...clashes,
    ],
    sections,
    searchPaths: [...new Set(parts.toReversed().flatMap(({ config }) => config.searchPaths))],
    ...(includes.length > 0 && { includes: [...new Set(includes)] }),
  };
}

function clashOf(name: string, earlier: ConfigPart, { file, config }: ConfigPart): Problem[] {
  const [was, now] = [earlier.config, config].map(({ extensions }) =>
    extensions.find((entry) => extensionKey(entry.name) === extensionKey(name)),
  );
  if (was && isDeepStrictEqual(was, now)) return [];
  const place = (['container', 'sandbox'] as const).find((kind) => was?.[kind] && !now?.[kind]);
  const stricter = was && now && (stricterThan(was, now) ?? (place && `runs in a ${place}`));
  const message = `${file}: extension ${JSON.stringify(name)} replaces the one in ${earlier.file}${stricter ? `, which ${stricter}` : ''}. To have both, rename one.`;
  return [{ severity: 'warning', file, extension: name, message }];
}
