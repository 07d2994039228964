import type { Invocation } from '@toolyard/sdk/commands';
import { readNpmSpec } from '../specs.js';
import { NOT_FROM_REGISTRY, NotLockable, plainProgram, type RunnerReading } from './reading.js';
import { type FlagRules, optionOf, settingsOf, valuesOf } from './runner-flags.js';

const SETTINGS =
  /^--(registry|@[\w.-]+:registry|userconfig|globalconfig|cache|cafile|proxy|https-proxy|noproxy)$/;

const RULES: FlagRules = {
  ignored: `-y --yes -q --quiet -s --silent --loglevel --verbose --prefer-offline --prefer-online
    --ignore-scripts --no-audit --no-fund --no-progress --no-update-notifier`.split(/\s+/),
  read: ['-p', '--package', '--before'],
  variableOf: (flag) => (SETTINGS.test(flag) ? `npm_config_${flag.slice(2)}` : undefined),
};

/** Reads `npx`, `npm exec`, `pnpm dlx`, `yarn dlx` or `bunx`. */
export function readNpmLaunch(invocation: Invocation): RunnerReading {
  // To npm itself, `-p` is `--parseable`.
  const read = RULES.read.filter((flag) => flag !== '-p' || invocation.program !== 'npm exec');
  const settings = settingsOf(invocation, { ...RULES, read });
  const [first, ...args] = invocation.operands;
  const named = valuesOf(invocation, '-p', '--package');
  if (first === undefined) throw new NotLockable('It names nothing to run.');

  const byName = new Map<string, string>();
  for (const spec of named.length > 0 ? named : [first]) {
    const { name, range } = readNpmSpec(spec) ?? {};
    if (!name) throw new NotLockable(NOT_FROM_REGISTRY);
    const text = range ? `${name}@${range}` : name;
    if ((byName.get(name) ?? text) !== text) {
      throw new NotLockable(`It asks for two versions of ${name}.`);
    }
    byName.set(name, text);
  }
  const options = optionOf('--before', valuesOf(invocation, '--before').at(-1));
  return {
    request: {
      ecosystem: 'npm',
      requested: [...byName.values()].sort(),
      ...(options.length > 0 && { options }),
    },
    ...(named.length > 0 && { program: plainProgram(first) }),
    args,
    settings,
  };
}
