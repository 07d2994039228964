import { type Guard, parseSection } from '@toolyard/core';
import { accessControlFromConfig } from '@toolyard/guard-access';
import { envBlocklistFromConfig } from '@toolyard/guard-env';
import { malwareCheck, malwareCheckFromConfig } from '@toolyard/guard-malware';
import * as z from 'zod';
import { samplePath } from '../samples/paths.js';
import type { Host } from './assemble.js';

const part = z.unknown().optional();
const section = z.strictObject({ env: part, malware: part, access: part });

/** The guards of a `guards` section. The blocklist and the malware check are on unless `false`. */
export function buildGuards(raw: unknown, baseFolder: string, { ask, asksOsv }: Host): Guard[] {
  const { env, malware, access } = parseSection('guards', section, raw ?? {});
  const guards: Guard[] = [];
  // The blocklist goes first, so that the malware check judges the command that would really run.
  if (env !== false) guards.push(envBlocklistFromConfig(env));
  if (malware !== false) {
    guards.push(
      malwareCheck({ offline: samplePath('advisories'), cacheTtlMs: 0 }),
      onlyFor(asksOsv, malwareCheckFromConfig(malware, { baseFolder })),
    );
  }
  if (access) guards.push(accessControlFromConfig(access, { ask }));
  return guards;
}

/** A guard is a plain object of hooks, so narrowing one to some extensions takes a few lines. */
function onlyFor(applies: (extension: string) => boolean, guard: Guard): Guard {
  return {
    attach: (attachment) => guard.attach?.(attachment),
    launch: (spec, context) =>
      applies(context.extension) && guard.launch ? guard.launch(spec, context) : spec,
  };
}
