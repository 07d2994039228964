import { type BuiltSection, defineSection } from '@toolyard/sdk/sections';
import * as z from 'zod';
import { DEFAULTS, type ScriptLimits } from './limits.js';

const MIB = 2 ** 20;

const seconds = (meaning: string, defaultMs: number) =>
  z
    .number()
    .min(0.001)
    .max(86_400)
    .nullish()
    .describe(`${meaning} Default ${defaultMs / 1000}.`);
const count = (meaning: string, byDefault: number, most = 1e9) =>
  z.int().min(1).max(most).nullish().describe(`${meaning} Default ${byDefault}.`);

const settings = z.strictObject({
  cpu_time: seconds('The seconds for which a script may compute.', DEFAULTS.cpuMs),
  memory_mb: count('The memory of a script.', DEFAULTS.memoryBytes / MIB, 1024),
  calls: count('The tool calls of a script.', DEFAULTS.calls),
  calls_at_once: count('Its calls that are under way together.', DEFAULTS.callsAtOnce),
  output_chars: count('The characters that a script returns and logs.', DEFAULTS.outputChars),
  scripts: count('The scripts that run at once. One caller gets half.', DEFAULTS.scripts),
  wait: seconds('The seconds for which a script waits for its turn.', DEFAULTS.waitMs),
});

const scaled = (value: number | null | undefined, unit = 1) =>
  value ? Math.round(value * unit) : undefined;

/** The `code_mode` section. It gives the `limits` for `codeMode`. */
export const codeModeSection = defineSection({
  name: 'code_mode',
  schema: settings.prefault({}).describe('Limits the scripts of serve --code and exec.'),
  build: (given): BuiltSection & { limits: ScriptLimits } => ({
    limits: {
      cpuMs: scaled(given.cpu_time, 1000),
      memoryBytes: scaled(given.memory_mb, MIB),
      calls: scaled(given.calls),
      callsAtOnce: scaled(given.calls_at_once),
      outputChars: scaled(given.output_chars),
      scripts: scaled(given.scripts),
      waitMs: scaled(given.wait, 1000),
    },
  }),
});
