import { homedir } from 'node:os';
import { basename, sep } from 'node:path';
import { isJsonObject, literal } from '@toolyard/core';
import { isSecretName } from '@toolyard/core/secrets';
import * as z from 'zod';
import { usageError } from '../cli/usage-error.js';
import { type Draft, type Input, plainName, type Template, templateOf } from './draft.js';

/** Each client's own scheme, and the web address that leads to it from a README. */
const CURSOR =
  /^(?:cursor:\/\/anysphere\.cursor-deeplink\/mcp\/install|https:\/\/(?:www\.)?cursor\.com\/(?:[\w-]+\/)?install-mcp)\/?\?/i;
const VS_CODE =
  /^(?:vscode(?:-insiders)?:\/{0,2}|https:\/\/(?:insiders\.)?vscode\.dev\/redirect\/)mcp\/install\/?\?/i;
const VS_CODE_REDIRECT = /^https:\/\/(?:insiders\.)?vscode\.dev\/redirect\/?\?url=(?=vscode)/i;
const GOOSE = /^goose:\/\/extension\/?\?/i;

/** A reference, or what a publisher writes where the user's own value belongs. */
const PLACEHOLDER = /\$\{([^{}]+)\}|(?<=^|[ =])(<[a-z][\w -]*>|your[-_][\w-]+)$/gi;
const TRANSPORTS: Readonly<Record<string, Draft['type']>> = {
  stdio: 'stdio',
  http: 'streamable_http',
  streamablehttp: 'streamable_http',
  sse: 'legacy_sse',
};

const text = z.union([z.string(), z.number(), z.boolean()]).transform(String);
const texts = z.record(z.string(), text.nullable());
const prompted = z.object({
  id: z.string(),
  description: z.string().optional(),
  password: z.boolean().optional(),
  default: text.optional(),
  options: z
    .array(z.union([text, z.object({ value: text }).transform((it) => it.value)]))
    .optional(),
});
/** All that a link may set. An `envFile` or a `container` would reach the user's files or guards. */
const server = z.object({
  name: z.string().optional(),
  description: z.string().optional(),
  type: z.string().optional(),
  command: z.string().optional(),
  args: z.array(text).optional(),
  cwd: z.string().optional(),
  env: texts.optional(),
  url: z.string().optional(),
  headers: texts.optional(),
  inputs: z.array(prompted).optional(),
});

/** Whether this is meant as an install link, sound or not. */
export function isLink(word: string): boolean {
  const isWeb = [CURSOR, VS_CODE, VS_CODE_REDIRECT].some((form) => form.test(word));
  return isWeb || /^(?:cursor|vscode(?:-insiders)?|goose):/i.test(word);
}

/** Reads an install link of Cursor, VS Code or Goose. Nothing is fetched. */
export function linkDraft(link: string): Draft {
  if (VS_CODE_REDIRECT.test(link)) return linkDraft(decoded(link.replace(VS_CODE_REDIRECT, '')));
  // A link that was copied from a page's source, or that a shell escaped when it was pasted.
  const plain = link.replaceAll('&amp;', '&').replace(/\\([?&=])/g, '$1');
  const query = plain.slice(plain.indexOf('?') + 1);
  if (CURSOR.test(plain)) return cursorDraft(new URLSearchParams(query));
  if (VS_CODE.test(plain)) return vsCodeDraft(query);
  if (GOOSE.test(plain)) return gooseDraft(new URLSearchParams(query));
  throw broken('it does not install an MCP server');
}

function cursorDraft(query: URLSearchParams): Draft {
  // An unescaped `+` of base64 has been read as a space.
  const json = Buffer.from(query.get('config')?.replaceAll(' ', '+') ?? '', 'base64').toString();
  const config = objectIn(json.startsWith('%') ? decoded(json) : json);
  // Some publishers encode the map of servers, and not the one server.
  const members = Object.entries(isJsonObject(config.mcpServers) ? config.mcpServers : config);
  const [key, inner] = members[0] ?? [];
  const isMap =
    members.length === 1 && isJsonObject(inner) && ('command' in inner || 'url' in inner);
  const fields = isMap ? { name: key, ...inner } : config;
  return serverDraft('Cursor', { ...fields, name: query.get('name') ?? fields.name });
}

function vsCodeDraft(query: string): Draft {
  if (/^(?:\{|%7B)/i.test(query)) return serverDraft('VS Code', objectIn(decoded(query)));
  const { name, config = '', inputs } = Object.fromEntries(new URLSearchParams(query));
  const asked = inputs && objectIn(`{"inputs":${inputs}}`).inputs;
  return serverDraft('VS Code', {
    ...objectIn(config),
    ...(name && { name }),
    ...(asked ? { inputs: asked } : {}),
  });
}

/** In Goose's links, what follows the `=` of a variable or header describes it, and is no value. */
function gooseDraft(query: URLSearchParams): Draft {
  const { cmd, url, type, id, name, description, timeout } = Object.fromEntries(query);
  const asked = (key: string): Map<string, Template> =>
    new Map(
      query.getAll(key).map((pair) => {
        const [label = '', ...rest] = pair.split('=');
        const about = rest.join('=');
        const isSecret = key === 'header' || isSecretName(label);
        const input = { id: plainName(label, key), description: about, isSecret };
        const [scheme = ''] = (key === 'header' && /^Bearer /i.exec(about)) || [];
        return [
          label,
          [scheme, { ...input, isExpected: true, isRequired: !/\boptional\b/i.test(about) }],
        ];
      }),
    );
  const fields = {
    name: id || name,
    description,
    type,
    url,
    command: cmd,
    args: query.getAll('arg'),
  };
  return {
    ...serverDraft('Goose', fields),
    envs: asked('env'),
    ...(url && { headers: asked('header') }),
    ...(Number(timeout) > 0 && { timeout: Number(timeout) }),
  };
}

function serverDraft(client: string, written: Record<string, unknown>): Draft {
  const { data, error } = server.safeParse(written);
  if (!data)
    throw broken(`its "${plainName(String(error.issues[0]?.path[0]), '')}" has the wrong form`);
  const { command, args = [], cwd, env = {}, url, headers = {} } = data;
  if (!command === !url) throw broken('it must have either a command or a URL');
  const kind = data.type?.toLowerCase().replace(/[-_]/g, '') ?? (url ? 'http' : 'stdio');
  const type = Object.hasOwn(TRANSPORTS, kind) ? TRANSPORTS[kind] : undefined;
  if (!type || (type === 'stdio') !== Boolean(command)) {
    throw broken(
      `its type "${plainName(kind, '')}" does not go with its ${url ? 'URL' : 'command'}`,
    );
  }
  const read = (value: string, label?: string): Template =>
    label && value === ''
      ? [
          {
            id: plainName(label, 'value'),
            isRequired: false,
            isExpected: true,
            isSecret: isSecretName(label),
          },
        ]
      : templateOf(value, PLACEHOLDER, ([, body, sample = '']) =>
          body ? referenceIn(body, data) : [inputNamed(label ?? sample, { description: sample })],
        );
  const each = (values: z.output<typeof texts>) =>
    new Map(Object.entries(values).map(([key, value]) => [key, read(value ?? '', key)]));
  const ignored = Object.keys(written).filter((key) => !Object.hasOwn(server.shape, key));
  const names = ignored.slice(0, 10).map((key) => plainName(key, '?'));
  return {
    name: plainName(data.name ?? '', ''),
    origin: { title: `a ${client} link`, isPublic: false },
    description: data.description,
    type,
    ...(command && { command: [command, ...args].map((word) => [read(word)]) }),
    ...(command && cwd && { cwd: read(cwd) }),
    ...(url && { uri: read(url), headers: each(headers) }),
    envs: each(env),
    warnings:
      names.length > 0 ? [`These fields of the link are left out: ${names.join(', ')}.`] : [],
  };
}

/** A reference to a variable becomes a question, so that a link cannot read what the user has set. */
function referenceIn(
  body: string,
  { inputs = [], env = {} }: z.output<typeof server>,
): Template | undefined {
  const places = new Map([
    ['workspaceFolder', process.cwd()],
    ['workspaceFolderBasename', basename(process.cwd())],
    ['userHome', homedir()],
    ['pathSeparator', sep],
    ['/', sep],
  ]);
  const place = places.get(body);
  if (place) return [literal(place)];
  const [, source, name = '', fallback] =
    /^(?:(env|input):)?([\w.-]+)(?::-(.*))?$/s.exec(body) ?? [];
  if (source === 'input') {
    const {
      description,
      password,
      options,
      default: preset,
    } = inputs.find(({ id }) => id === name) ?? {};
    const isSecret = password || isSecretName(name);
    return [inputNamed(name, { description, isSecret, default: preset, choices: options })];
  }
  // The program expands a variable that the link sets for it, as mcp-remote does.
  const isOurs =
    source === 'env' || (/^[A-Z][A-Z\d_]*$/.test(name) && !/^[^$]/.test(env[name] ?? ''));
  return isOurs ? [inputNamed(name, { default: fallback })] : undefined;
}

function inputNamed(name: string, more: Partial<Input>): Input {
  return { id: plainName(name, 'value'), isRequired: true, isSecret: isSecretName(name), ...more };
}

function objectIn(json: string): Record<string, unknown> {
  try {
    return z.record(z.string(), z.unknown()).parse(JSON.parse(json));
  } catch {
    throw broken('its settings are missing, cut short or not JSON');
  }
}

function decoded(component: string): string {
  try {
    return decodeURIComponent(component);
  } catch {
    throw broken('it has a broken % escape');
  }
}

function broken(reason: string): Error {
  return usageError(
    `The link cannot be used: ${reason}. Copy all of it, and put it in single quotes.`,
  );
}
