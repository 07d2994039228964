import { createHash } from 'node:crypto';
import type { ExtensionConfig } from '@toolyard/core';
import { findReferences } from '@toolyard/core/variables';
import { MAX_TIMEOUT } from '../manifest/manifest-schema.js';
import type { Version } from '../versions/version.js';
import { PLUGIN_TYPE } from './namespaces.js';
import type { Section } from './section.js';

/** The config of the extension that stands for a namespace. */
export function namespaceConfig(
  name: string,
  versions: Version[],
  section: Section,
): ExtensionConfig {
  const { tenants, promoted, rollouts } = section;
  // All namespaces count, because a plugin is listed only while its dependencies are there.
  const contents = versions.map(({ content }) => content.digest);
  const values = valuesOf(name, section);
  const references = findReferences(JSON.stringify(values), 'explicit');
  const listed = JSON.stringify([
    contents,
    tenants,
    promoted,
    rollouts,
    values.map(([key]) => key),
  ]);
  return {
    type: PLUGIN_TYPE,
    name,
    ...(section.disabled.includes(name) && { enabled: false }),
    description: `The plugins of the namespace ${name}`,
    // Each plugin's own limits bound its start and its run; these bound the waits around them.
    timeout: MAX_TIMEOUT,
    startup_timeout: MAX_TIMEOUT,
    // The manager keys its saved list by the config, and looks up the variables named in it.
    revision: createHash('sha256').update(listed).digest('hex'),
    variables: references.map((reference) => `\${env:${reference.name}}`),
  };
}

/** What a namespace's processes are started with, so that a change of it needs new ones. */
export function launchSettings(name: string, section: Section): unknown {
  const trusted = section.trusted.filter((pattern) => pattern.startsWith(`${name}.`));
  return [valuesOf(name, section), trusted, section.idle_timeout];
}

function valuesOf(name: string, { config }: Section) {
  return Object.entries(config).filter(([key]) => key.split('.')[0] === name);
}
