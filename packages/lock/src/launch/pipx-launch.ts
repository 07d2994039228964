import { existsSync, statSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { isJsonObject } from '@toolyard/core';
import { normalisePypiName, readPipSettings } from '@toolyard/guard-malware';
import type { Invocation } from '@toolyard/sdk/commands';
import { NotLockable, type Place, plainProgram, type RunnerReading } from './reading.js';
import { type FlagRules, settingsOf, valuesOf } from './runner-flags.js';
import { readScriptHeader, requirePlainHeader } from './script-header.js';
import { pypiRequest, refuseFileVariables, requirementOf } from './uv-launch.js';

const RULES: FlagRules = {
  ignored: '-q -qq --quiet -v --verbose --no-cache --refresh --backend'.split(' '),
  read: ['--spec', '--with', '--python', '--path'],
  variableOf: (flag) => (/^(-i|--index-url)$/.test(flag) ? 'UV_DEFAULT_INDEX' : undefined),
};

/** pip's settings that choose other packages or versions, and that uv is not given. */
const NOT_CARRIED = ['find-links', 'no-index', 'constraint', 'requirement', 'pre', 'no-deps'];

/** Reads `pipx run`, of a package or of a script. */
export async function readPipxLaunch(invocation: Invocation, place: Place): Promise<RunnerReading> {
  const { cwd, env } = place;
  const flagged = settingsOf(invocation, RULES);
  refuseFileVariables(env);
  const [first, ...args] = invocation.operands;
  if (first === undefined) throw new NotLockable('It names nothing to run.');
  if (existsSync(join(cwd, '__pypackages__')))
    throw new NotLockable('pipx may run the copy in the __pypackages__ of its folder.');
  const settings = { ...(await pipRegistrySettings(place)), ...flagged };
  const spec = valuesOf(invocation, '--spec').at(-1);
  const others = valuesOf(invocation, '--with');
  const python = valuesOf(invocation, '--python').at(-1) ?? env.PIPX_DEFAULT_PYTHON;

  const script = resolve(cwd, first);
  const isFile = existsSync(script) && statSync(script).isFile();
  if (spec === undefined && (isFile || /\.py$/.test(first) || invocation.flags.has('--path'))) {
    if (!isFile)
      throw new NotLockable('Its script is not a file on this machine, and may ask for packages.');
    const header = await readScriptHeader(script);
    requirePlainHeader(script, header);
    const wanted = [...others, ...(header?.dependencies ?? [])];
    const request = pypiRequest(wanted, python ?? header?.['requires-python']);
    return { ...request, program: 'python', args: [first, ...args], settings };
  }
  const { name } = requirementOf(spec ?? first);
  return {
    ...pypiRequest([spec ?? first, ...others], python),
    program: spec === undefined ? name : plainProgram(first),
    provider: normalisePypiName(name),
    args,
    settings,
  };
}

/** pip's indexes as uv's variables, since a name on the public index may be a stranger's. */
async function pipRegistrySettings({ cwd, env }: Place): Promise<Record<string, string>> {
  const { HOME, XDG_CONFIG_HOME, APPDATA } = process.env;
  const environment = { HOME, XDG_CONFIG_HOME, APPDATA, ...env };
  const sections = await readPipSettings({ cwd, environment }).catch((error: Error) => {
    throw new NotLockable(`pip's settings are not known: ${error.message}.`);
  });
  const settingOf = (key: string): string | undefined => {
    const spelt = key.replaceAll('-', '_');
    const inFiles = sections.filter(isJsonObject).map((it) => it[key] ?? it[spelt]);
    const value = [env[`PIP_${spelt.toUpperCase()}`], ...inFiles].find((it) => it !== undefined);
    return value === undefined || /^(false|no|off|0)$/i.test(`${value}`) ? undefined : `${value}`;
  };
  const other = NOT_CARRIED.find((key) => settingOf(key) !== undefined);
  if (other) throw new NotLockable(`pip's setting ${other} cannot be carried over to uv.`);
  const [index, extra, trusted] = ['index-url', 'extra-index-url', 'trusted-host'].map(settingOf);
  // pip also reads `name: value`, and a value that goes on in the next line. Here each is a name.
  const names = sections.filter(isJsonObject).flatMap(Object.keys);
  if (index === '' || extra === '' || names.some((name) => /[:/]/.test(name))) {
    throw new NotLockable(
      'Write each of pip\'s settings as "name = value" on one line, with spaces between its indexes.',
    );
  }
  // Where it finds uv, pipx itself installs with it.
  const isUvs = !env.PIP_INDEX_URL && (env.UV_DEFAULT_INDEX || env.UV_INDEX_URL);
  return {
    ...(index && !isUvs && { UV_DEFAULT_INDEX: index }),
    // pip takes the best version of all its indexes.
    ...(extra && { UV_INDEX: extra, UV_INDEX_STRATEGY: 'unsafe-best-match' }),
    ...(trusted && { UV_INSECURE_HOST: trusted }),
  };
}
