import { extensionKey, ToolyardError } from '@toolyard/core';
import { z } from 'zod';
import { closedObject, parseOptions } from '../config/parse-options.js';

/** A trial of a candidate on a share of those who call the stable side. */
export interface RolloutSpec {
  /** The name by which it is promoted or rolled back. */
  name: string;
  /** What callers call. */
  stable: string;
  /** What is tried in its place. Its tools are kept off every list. */
  candidate: string;
  /** Whether the two are names of extensions (the default) or public names of tools. */
  between?: 'extensions' | 'tools';
  /** The fraction of callers that the candidate gets, from 0 to 1. Default 0.1. */
  share?: number;
  /** Tells candidates of one name apart: another revision begins with no counts and no verdict. */
  revision?: string;
  /** The calls that the candidate gets before it is judged. Default 20. */
  minCalls?: number;
  /** By how much its failure rate may exceed the stable side's, from 0 to 1. Default 0.03. */
  tolerance?: number;
  /** Rolls back when its median duration is this many times the stable side's. Default never. */
  maxSlowdown?: number;
}

const fraction = z
  .number('expected a fraction from 0 to 1, such as 0.1 for 10%')
  .min(0)
  .max(1, 'expected a fraction from 0 to 1, such as 0.1 for 10%');

export const rolloutFields = () => ({
  stable: z.string().min(1).describe('What callers call.'),
  candidate: z.string().min(1).describe('What is tried in its place.'),
  between: z
    .enum(['extensions', 'tools'])
    .default('extensions')
    .describe('Whether the two are extensions, or public names of tools.'),
  share: fraction.default(0.1).describe('The fraction of callers that the candidate gets.'),
  revision: z
    .union([z.string(), z.number().transform(String)])
    .default('')
    .describe('Change it to begin with no counts and no verdict.'),
  tolerance: fraction
    .default(0.03)
    .describe("By how much its failure rate may exceed the stable side's."),
});

export const minCalls = z.int().min(1).default(20);
export const maxSlowdown = z.number().gt(1).optional();

const rolloutSpec = () =>
  closedObject({
    name: z.string().min(1),
    ...rolloutFields(),
    minCalls,
    maxSlowdown,
  }).refine((spec) => sideKey(spec, 'stable') !== sideKey(spec, 'candidate'), {
    message: 'name a candidate other than the stable side',
  });

export type Spec = z.output<ReturnType<typeof rolloutSpec>>;
export type Side = 'stable' | 'candidate';

/** The key under which a side is looked up. */
export function sideKey(spec: Record<Side | 'between', string>, side: Side): string {
  return spec.between === 'tools' ? `tool:${spec[side]}` : `extension:${extensionKey(spec[side])}`;
}

export function parseSpec(given: RolloutSpec): Spec {
  return parseOptions(rolloutSpec(), given, `rollouts.${given.name}`);
}

/** Throws if `holder`, the rollout that has this one's stable side, is another one. */
export function refuseRival(spec: Spec, holder: Spec | undefined): void {
  if (!holder || holder.name === spec.name) return;
  throw new ToolyardError(
    'CONFIG_INVALID',
    `The rollouts ${holder.name} and ${spec.name} both have ${spec.stable} as their stable side. End one of them.`,
  );
}
