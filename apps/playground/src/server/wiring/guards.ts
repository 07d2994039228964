import type { Guard } from '@toolyard/core';
import { type Ask, accessSection } from '@toolyard/guard-access';
import { envSection } from '@toolyard/guard-env';
import { malwareCheck, malwareSection } from '@toolyard/guard-malware';
import { parseSubsections } from '@toolyard/sdk/sections';
import { samplePath } from '../samples/paths.js';

/** What the page lends to the guards. */
export interface GuardHost {
  ask: Ask;
  /** Whether an extension's packages are looked up by the config's own malware check. */
  asksOsv(extension: string): boolean;
}

/** The guards of a `guards` section, with the samples' advisories beside its malware check. */
export async function buildGuards(
  raw: unknown,
  baseFolder: string,
  { ask, asksOsv }: GuardHost,
  lock: Guard,
): Promise<Guard[]> {
  const written = parseSubsections('guards', ['env', 'malware', 'access'], raw);
  const env = await envSection.build(envSection.parse(written.env), {});
  const malware = await malwareSection.build(malwareSection.parse(written.malware), { baseFolder });
  const access = await accessSection.build(accessSection.parse(written.access), { ask });
  return [
    // The blocklist goes first, so that the malware check judges the command that would really run.
    ...(env.guards ?? []),
    // It replaces the runner, about whose packages the malware check would ask the registry.
    lock,
    ...(malware.guards ?? []).flatMap((check) => [
      malwareCheck({ offline: samplePath('advisories'), cacheTtlMs: 0 }),
      onlyFor(asksOsv, check),
    ]),
    ...(access.guards ?? []),
  ];
}

/** A guard is a plain object of hooks, so narrowing one to some extensions takes a few lines. */
function onlyFor(applies: (extension: string) => boolean, guard: Guard): Guard {
  return {
    attach: (attachment) => guard.attach?.(attachment),
    launch: (spec, context) =>
      applies(context.extension) && guard.launch ? guard.launch(spec, context) : spec,
  };
}
