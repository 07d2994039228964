import { parseArgs } from 'node:util';
import type { Measure } from './measure.js';
import { callerCalls, callers } from './measures/callers.js';
import { calls } from './measures/calls.js';
import { daemonCall, daemonMemory } from './measures/daemon.js';
import { gateway } from './measures/gateway.js';
import { http, httpGateway } from './measures/http.js';
import { large } from './measures/large.js';
import { release } from './measures/release.js';
import { npx, uvx } from './measures/runners.js';
import { scale } from './measures/scale.js';
import { start } from './measures/start.js';
import { turns } from './measures/turns.js';
import { types } from './measures/types.js';

const MEASURES = [
  start,
  release,
  calls,
  turns,
  large,
  scale,
  types,
  gateway,
  http,
  httpGateway,
  callers,
  callerCalls,
  daemonCall,
  daemonMemory,
  npx,
  uvx,
];
const NAMES = MEASURES.map(({ name }) => name);
const DEFAULT_ROUNDS = '6';

export const USAGE = `Usage: npm run bench -- [options]

  --only NAMES  Measures to run, with commas between: ${NAMES.join(', ')}
  --rounds N    Rounds of each measure (default ${DEFAULT_ROUNDS}; intervals need 6 or more)
  --no-peers    Leave out the five peers, which need Node 22.13 or later and 1 GB of disk, and release 1
  --quick       Skip the warm-up, to see only that every contender runs and is right
  --json        Print every round's figures and the verdicts as JSON
  --save FILE   Write that JSON to a file, whatever is printed`;

/** What the command line asks for. */
export interface Options {
  measures: Measure[];
  rounds: number;
  quick: boolean;
  json: boolean;
  save?: string;
  help: boolean;
}

/** Reads the command line, and throws an error for people if it is wrong. */
export function parseOptions(args: string[]): Options {
  const { values } = parseArgs({
    args,
    options: {
      only: { type: 'string', multiple: true, default: NAMES },
      rounds: { type: 'string', default: DEFAULT_ROUNDS },
      'no-peers': { type: 'boolean', default: false },
      quick: { type: 'boolean', default: false },
      json: { type: 'boolean', default: false },
      save: { type: 'string' },
      help: { type: 'boolean', short: 'h', default: false },
    },
  });
  const names = values.only.flatMap((list) => list.split(',')).map((name) => name.trim());
  const unknown = names.find((name) => !NAMES.includes(name));
  if (unknown !== undefined) throw new Error(`There is no measure "${unknown}".`);
  if (!/^[1-9]\d*$/.test(values.rounds)) {
    throw new Error(`--rounds needs a whole number from 1, not "${values.rounds}".`);
  }
  const measures = MEASURES.filter(({ name }) => names.includes(name)).map((measure) => ({
    ...measure,
    entrants: measure.entrants.filter(
      ({ peer, firstRelease }) => !((peer || firstRelease) && values['no-peers']),
    ),
  }));
  const { quick, json, save, help } = values;
  return { measures, rounds: Number(values.rounds), quick, json, save, help };
}
