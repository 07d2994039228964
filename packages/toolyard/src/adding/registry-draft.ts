import { literal, ToolyardError } from '@toolyard/core';
import { type Draft, plainName, type Template } from './draft.js';
import { addressOf, argumentOf, namedValues } from './registry-fields.js';
import type { Field, Listed, Package, Remote } from './registry-schema.js';
import { remark } from './show-entry.js';

/** The ways to run a server, the preferred one first. A package can be checked and contained. */
const WAYS = ['npm', 'pypi', 'remote', 'oci'] as const;
export type Way = (typeof WAYS)[number];

type Launch = Omit<Draft, 'name'>;
type Words = (readonly Template[])[];

/** An identifier that is no plain name could be an option, a path or a URL, which OSV knows nothing of. */
const IDENTIFIERS: Readonly<Record<string, RegExp>> = {
  npm: /^(?:@\w[\w.-]*\/)?\w[\w.-]*$/,
  pypi: /^\w[\w.-]*(?:\[[\w,-]+\])?$/,
  oci: /^\w[\w.:/@-]*$/,
};
const USUAL_REGISTRY =
  /^https:\/\/(?:registry\.npmjs\.org|pypi\.org|(?:[\w-]+\.)?docker\.io)(?:\/|$)/;

/** The entry for a server of the registry, run in the way that was asked for or else the preferred one. */
export function registryDraft({ server, status, statusMessage }: Listed, via?: Way): Draft {
  const title = `${server.name} ${plainName(server.version, '')}`;
  const why = statusMessage ? ` The registry says: ${remark(statusMessage)}` : '';
  if (status === 'deleted') {
    throw new ToolyardError(
      'BLOCKED',
      `${title} was deleted from the registry, as is done with spam and malware, so it is not added.${why}`,
    );
  }
  const remotes = server.remotes.toSorted(
    (one, other) => +(one.type === 'sse') - +(other.type === 'sse'),
  );
  const offers = [
    ...server.packages.map((it) => ({ way: it.registryType, launch: packageLaunch(it) })),
    ...remotes.map((it) => ({ way: 'remote', launch: remoteLaunch(it) })),
  ];
  const usable = WAYS.flatMap((way) =>
    offers.flatMap((it) =>
      it.way === way && typeof it.launch !== 'string' ? { way, launch: it.launch } : [],
    ),
  );
  const chosen = usable.find(({ way }) => !via || way === via);
  const others = [...new Set(usable.map(({ way }) => way))].filter((way) => way !== chosen?.way);
  const choice = others.map((way) => `--via ${way}`).join(' or ');
  if (!chosen) {
    const reasons = [
      ...new Set(offers.flatMap(({ launch }) => (typeof launch === 'string' ? launch : []))),
    ];
    const has =
      reasons.length > 0
        ? `has only ${reasons.slice(0, 5).join(', and ')}`
        : 'lists no package and no address';
    throw new ToolyardError(
      'CONFIG_INVALID',
      choice
        ? `${title} cannot be run with --via ${via}. Use ${choice}.`
        : `${title} ${has}. Set it up as its publisher describes, and then run "toolyard add NAME -- COMMAND" or "toolyard add NAME URL".`,
    );
  }
  return {
    ...chosen.launch,
    name: nameFor(server.name),
    origin: {
      title: `${title} in the registry${choice && ` (also with ${choice})`}`,
      isPublic: true,
    },
    description: server.description,
    warnings: [
      ...(status === 'deprecated' ? [`${title} is deprecated.${why}`] : []),
      ...(chosen.launch.warnings ?? []),
    ],
  };
}

/** How to start a package, or else what keeps it from being started. */
function packageLaunch(it: Package): Launch | string {
  const { registryType: kind, identifier, version, transport, runtimeHint } = it;
  const form = Object.hasOwn(IDENTIFIERS, kind) ? IDENTIFIERS[kind] : undefined;
  if (!form) return `a package of the kind "${plainName(kind, '')}", which Toolyard cannot install`;
  if (transport && transport.type !== 'stdio')
    return 'a package that must be started as an HTTP server';
  if (!form.test(identifier) || !/^\w[\w.+!-]*$/.test(version ?? 'none'))
    return 'a package whose name or version is not valid';
  const base =
    it.registryBaseUrl && !USUAL_REGISTRY.test(it.registryBaseUrl) ? it.registryBaseUrl : undefined;
  const runtime = runtimeArgumentsOf(it).map(argumentOf);
  const own = it.packageArguments.map((field, index) =>
    argumentOf(field, it.runtimeArguments.length + index),
  );
  const envs = namedValues(it.environmentVariables);
  const program = { npm: 'npx', pypi: 'uvx' }[kind] ?? 'docker';
  const warnings =
    runtimeHint && runtimeHint !== program
      ? [
          `The publisher suggests ${plainName(runtimeHint, 'another program')} to run it. Toolyard uses ${program}.`,
        ]
      : [];
  if (kind === 'oci') {
    const before = [...words('docker', 'run', '-i', '--rm'), ...dockerOptions(runtime, envs)];
    const command = [...before, ...words(imageOf(it, base)), ...own];
    return { type: 'stdio', command, passesVariablesAt: before.length, envs, warnings };
  }
  const pinned = version ? `${identifier}@${version}` : identifier;
  const start =
    kind === 'npm'
      ? ['npx', '-y', ...(base ? [`--registry=${base}`] : [])]
      : ['uvx', ...(base ? [`--default-index=${base}`] : [])];
  const options = runtime.filter((group) => !/^(?:-y|--yes)(?: true| \{\})?$/.test(textOf(group)));
  // With these the publisher names the package itself, and the last of its words may be the program.
  const isNamed = namesPackage(it);
  const hasProgram = isNamed && it.runtimeArguments.at(-1)?.type !== 'named';
  const target = hasProgram ? [] : words(isNamed ? identifier.replace(/^@.*\/|\[.*/g, '') : pinned);
  return {
    type: 'stdio',
    command: [...words(...start), ...options, ...target, ...own],
    envs,
    warnings,
  };
}

/** Some publishers repeat the package among the runtime's arguments, and give its switches a value. */
function runtimeArgumentsOf(it: Package): Field[] {
  const unpinned = (name = ''): string => name.replace(/(?<=.)(?:[:@]|==)[^/]*$/, '');
  const isRepeat = ({ type, value }: Field): boolean =>
    type !== 'named' && !namesPackage(it) && unpinned(value) === unpinned(it.identifier);
  return it.runtimeArguments
    .filter((field) => !isRepeat(field))
    .map((field) =>
      field.type === 'named' && field.format === 'boolean' && field.value === 'true'
        ? { ...field, type: 'positional', value: field.name }
        : field,
    );
}

function namesPackage({ registryType, runtimeArguments }: Package): boolean {
  const option = registryType === 'npm' ? /^(?:--package|-p)\b/ : /^--from\b/;
  return runtimeArguments.some(({ type, name, value }) =>
    option.test((type === 'named' ? name : value) ?? ''),
  );
}

/** Drops what is there already, and moves `-e NAME=value` into `envs`, where no other user sees it. */
function dockerOptions(groups: Words, envs: Map<string, Template>): Words {
  return groups.filter((group) => {
    if (/^(?:run|-i|--interactive|--rm)(?: true| \{\})?$/.test(textOf(group))) return false;
    const [flag = [], [first, ...rest] = []] = group;
    if (!/^(?:-e|--env)$/.test(textOf([flag])) || typeof first !== 'string') return true;
    const [, name = '', value] = /^(\w+)(?:=(.*))?$/s.exec(first) ?? [];
    if (value !== undefined) envs.set(name, [value, ...rest]);
    return !envs.has(name);
  });
}

function imageOf({ identifier, version }: Package, base: string | undefined): string {
  const host =
    base && URL.canParse(base) && !/^[^/]*[.:][^/]*\//.test(identifier)
      ? `${new URL(base).host}/`
      : '';
  const isPinned = /[:@][^/]*$/.test(identifier);
  return `${host}${identifier}${isPinned || !version ? '' : `:${version}`}`;
}

function remoteLaunch({ type, url, headers, variables }: Remote): Launch | string {
  if (!url || (type !== 'streamable-http' && type !== 'sse')) {
    return `an address of the kind "${plainName(type, '')}", which Toolyard cannot connect to`;
  }
  return {
    type: type === 'sse' ? 'legacy_sse' : 'streamable_http',
    uri: addressOf(url, variables),
    headers: namedValues(headers),
  };
}

/** `io.github.acme/weather-mcp` gives `weather`, and `com.acme/mcp` gives `acme`. */
function nameFor(registryName: string): string {
  const [namespace = '', own = ''] = registryName.split('/');
  const telling = (all: string[]) => all.filter((word) => !/^(?:mcp|server|)$/i.test(word));
  const name = telling(own.split(/[-_.]/)).join('-') || telling(namespace.split('.')).at(-1);
  return plainName(name ?? '', 'server');
}

const words = (...all: string[]): Words => all.map((word) => [[literal(word)]]);
const textOf = (group: readonly Template[]): string =>
  group
    .map((word) => word.map((part) => (typeof part === 'string' ? part : '{}')).join(''))
    .join(' ');
