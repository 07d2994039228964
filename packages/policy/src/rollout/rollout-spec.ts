import { extensionKey } from '@toolyard/core';
import { z } from 'zod';
import { closedObject } from '../config/parse-options.js';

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

export const rolloutFields = {
  stable: z.string().min(1),
  candidate: z.string().min(1),
  between: z.enum(['extensions', 'tools']).default('extensions'),
  share: fraction.default(0.1),
  revision: z.union([z.string(), z.number().transform(String)]).default(''),
  tolerance: fraction.default(0.03),
};

export const minCalls = z.int().min(1).default(20);
export const maxSlowdown = z.number().gt(1).optional();

export const rolloutSpec = closedObject({
  name: z.string().min(1),
  ...rolloutFields,
  minCalls,
  maxSlowdown,
}).refine((spec) => sideKey(spec, 'stable') !== sideKey(spec, 'candidate'), {
  message: 'name a candidate other than the stable side',
});

export type Spec = z.output<typeof rolloutSpec>;
export type Side = 'stable' | 'candidate';

/** The key under which a side is looked up. */
export function sideKey(spec: Record<Side | 'between', string>, side: Side): string {
  return spec.between === 'tools' ? `tool:${spec[side]}` : `extension:${extensionKey(spec[side])}`;
}
