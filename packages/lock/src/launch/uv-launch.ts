import { splitRequirements } from '@toolyard/guard-malware';
import type { Invocation } from '@toolyard/sdk/commands';
import { type Requirement, readRequirement } from '../specs.js';
import { NOT_FROM_REGISTRY, NotLockable, plainProgram, type RunnerReading } from './reading.js';
import { type FlagRules, optionOf, settingsOf, valuesOf } from './runner-flags.js';

const VARIABLES: Readonly<Record<string, string>> = {
  '-i': 'UV_INDEX_URL',
  '--index-url': 'UV_INDEX_URL',
  '--extra-index-url': 'UV_EXTRA_INDEX_URL',
  '--index': 'UV_INDEX',
  '--default-index': 'UV_DEFAULT_INDEX',
  '--index-strategy': 'UV_INDEX_STRATEGY',
  '--keyring-provider': 'UV_KEYRING_PROVIDER',
  '--allow-insecure-host': 'UV_INSECURE_HOST',
  '--native-tls': 'UV_NATIVE_TLS',
  '--system-certs': 'UV_SYSTEM_CERTS',
  '--cache-dir': 'UV_CACHE_DIR',
  '--config-file': 'UV_CONFIG_FILE',
  '--no-config': 'UV_NO_CONFIG',
};

/** The flags that choose among versions, each with the variable that does the same. */
const CHOICES = {
  '--exclude-newer': 'UV_EXCLUDE_NEWER',
  '--prerelease': 'UV_PRERELEASE',
  '--resolution': 'UV_RESOLUTION',
};

/** Variables that name files with more requirements, packages or variables. */
const FILE_VARIABLES = ['UV_CONSTRAINT', 'UV_OVERRIDE', 'UV_FIND_LINKS', 'UV_ENV_FILE'];

const RULES: FlagRules = {
  ignored: `-q -qq --quiet -v --verbose --color --no-progress --isolated -n --no-cache --refresh
    --refresh-package --reinstall -U --upgrade --link-mode --compile-bytecode --no-env-file
    --no-build --offline`.split(/\s+/),
  read: ['-w', '--with', '-p', '--python', ...Object.keys(CHOICES)],
  variableOf: (flag) => VARIABLES[flag],
  separator: ' ',
};

const INTERPRETER = /^python(?:@?(\d[\d.]*))?$/;
const PYTHON_VERSION = /^(?:c?python[@-]?)?(3(?:\.\d+){0,2}|[<>=~!][\d.,<>=~!*]+)$/;

type Variables = Readonly<Record<string, string>>;

/** Reads `uvx` or `uv tool run`, with the launch's own variables. */
export function readUvLaunch(invocation: Invocation, env: Variables): RunnerReading {
  const settings = uvRegistrySettings(invocation, env, ['--from']);
  const [first, ...args] = invocation.operands;
  if (first === undefined) throw new NotLockable('It names nothing to run.');

  const from = valuesOf(invocation, '--from').at(-1);
  const interpreter = from === undefined ? INTERPRETER.exec(first) : null;
  const wanted = [...(interpreter ? [] : [from ?? first]), ...extraRequirements(invocation)];
  const python = valuesOf(invocation, '-p', '--python').at(-1) ?? interpreter?.[1] ?? env.UV_PYTHON;
  const request = pypiRequest(wanted, python, uvChoices(invocation, env));
  if (interpreter) return { ...request, program: 'python', args, settings };
  const program = from === undefined ? requirementOf(first).name : plainProgram(first);
  return { ...request, program, args, settings };
}

/** Refuses what cannot be carried over, but for the command's `own` flags, and gives the rest as variables. */
export function uvRegistrySettings(
  invocation: Invocation,
  env: Variables,
  own: readonly string[],
): Record<string, string> {
  const settings = settingsOf(invocation, { ...RULES, read: [...RULES.read, ...own] });
  refuseFileVariables(env);
  return settings;
}

/** uv would obey these while it resolves, and the lock would not say so. */
export function refuseFileVariables(env: Variables): void {
  const variable = FILE_VARIABLES.find((name) => env[name]);
  if (variable) throw new NotLockable(`${variable} cannot be carried over to a locked start.`);
}

/** What uv's `--with` flags ask for. */
export function extraRequirements(invocation: Invocation): string[] {
  return valuesOf(invocation, '-w', '--with').flatMap(splitRequirements);
}

/** The flags and variables by which uv chooses among versions, as they stand in the lock file. */
export function uvChoices(invocation: Invocation, env: Variables): string[] {
  return Object.entries(CHOICES).flatMap(([flag, name]) =>
    optionOf(flag, valuesOf(invocation, flag).at(-1) ?? env[name]),
  );
}

/** The request for these requirements, on the Python that was `asked` for. */
export function pypiRequest(
  wanted: readonly string[],
  asked: string | undefined,
  choices: readonly string[] = [],
): Pick<RunnerReading, 'request' | 'python'> {
  const requested = [...new Set(wanted.map((spec) => requirementOf(spec).text))].sort();
  const python = pythonOf(asked);
  const options = [...choices, ...(python ? [`--python=${python}`] : [])].sort();
  return {
    request: { ecosystem: 'PyPI', requested, ...(options.length > 0 && { options }) },
    ...(python && { python }),
  };
}

/** Reads a requirement, and refuses one that is not a name in an index. */
export function requirementOf(spec: string): Requirement {
  const requirement = readRequirement(spec);
  if (!requirement) throw new NotLockable(NOT_FROM_REGISTRY);
  return requirement;
}

function pythonOf(asked: string | undefined): string | undefined {
  if (!asked || /^python3?$/.test(asked)) return undefined;
  const version = PYTHON_VERSION.exec(asked.replaceAll(' ', ''))?.[1];
  if (version) return version;
  throw new NotLockable('It names its Python by a path or a build. Give a version, such as 3.12.');
}
