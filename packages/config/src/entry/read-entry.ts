import { commonConfigSchema, type ExtensionConfig } from '@toolyard/core';
import { findMask } from '@toolyard/core/secrets';
import { credentialReferences, misplacedCredential } from '@toolyard/core/variables';
import { EntryFault } from '../problems.js';
import { warnOfRounding } from '../rounding.js';
import { child, entriesOf, type Tree, toValue } from '../syntax/tree.js';
import { commonFields, containerOf, isEnabled } from './common-fields.js';
import { entryType } from './entry-type.js';
import { type Fields, wrong } from './fields.js';
import { httpFields, streamableFields } from './http-fields.js';
import { sandboxField } from './sandbox-field.js';
import { stdioFields } from './stdio-fields.js';
import { toolFilters } from './tool-filters.js';
import { warnOfUnknownKeys } from './unknown-keys.js';

type Reader = (fields: Fields) => Partial<ExtensionConfig>;

const bundledFields: Reader = (fields) => ({ display_name: fields.text(['display_name']) });

const pythonFields: Reader = (fields) => {
  const code = fields.text(['code']);
  if (code === undefined) throw new EntryFault('there is no Python to run. Set "code".');
  return { code, dependencies: fields.list('dependencies') };
};

const frontendFields: Reader = (fields) => {
  const tools = fields.one('tools');
  if (tools && tools.tree.kind !== 'list') throw wrong(tools, 'a list of tool definitions');
  return { tools: tools && toValue(tools.tree), instructions: fields.text(['instructions']) };
};

const READERS = new Map<string, Reader>([
  ['stdio', stdioFields],
  ['streamable_http', streamableFields],
  ['legacy_sse', httpFields],
  ['builtin', bundledFields],
  ['platform', bundledFields],
  ['inline_python', pythonFields],
  ['frontend', frontendFields],
]);

/** Normalises one entry, or throws the `EntryFault` that says why it cannot be used. */
export function readEntry(fields: Fields, name: string): ExtensionConfig {
  if (fields.entry.kind !== 'map') {
    throw new EntryFault('it must be a map of fields, such as "command" and "args".');
  }
  fields.all('name');
  const enabled = isEnabled(fields);
  const container = fields.one('container');
  const common = commonFields(fields);
  let type: string | undefined;
  try {
    type = entryType(fields, name);
    const reader = READERS.get(type);
    const filters = toolFilters(fields, !reader || type === 'frontend');
    const own = reader ? reader(fields) : thirdPartyFields(fields);
    const { envs, env_keys: keys } = own;
    const config: ExtensionConfig = {
      type,
      name,
      enabled,
      ...defined(own),
      ...defined(common),
      ...defined(filters),
      ...defined({
        envs: envs && { ...common.envs, ...envs },
        env_keys: keys && [...new Set([...(common.env_keys ?? []), ...keys])],
        container: container && containerOf(container.tree),
        // Another type may have a field of its own by this name, so it gets what was written.
        sandbox: reader && sandboxField(fields),
      }),
    };
    check(config, fields.entry);
    readCredentials(config, fields.entry);
    return config;
  } finally {
    // A misspelt key is often the reason for the fault, so it is reported in either case.
    if (type === undefined || READERS.has(type)) warnOfUnknownKeys(fields, type);
  }
}

/** Lifts the fields that older Zed and some others keep one level down. */
export function flatten(entry: Tree): Tree {
  const holder = ['command', 'transport'].find((key) => child(entry, key)?.kind === 'map');
  if (!holder) return entry;
  const lifted = entriesOf(child(entry, holder)).map(([key, tree]): [string, Tree] => [
    key === 'path' ? 'command' : key,
    tree,
  ]);
  const others = entriesOf(entry).filter(([key]) => key !== holder);
  return { kind: 'map', line: entry.line, entries: new Map([...others, ...lifted]) };
}

function thirdPartyFields(fields: Fields): Partial<ExtensionConfig> {
  const own = fields.rest();
  for (const { tree } of own) warnOfRounding(tree, fields.scope.warn);
  return Object.fromEntries(own.map(({ key, tree }) => [key, toValue(tree)]));
}

function check(config: ExtensionConfig, entry: Tree): void {
  const mask = findMask(config);
  if (mask) {
    const place = child(entry, ...mask.path) ?? child(entry, ...mask.path.slice(0, 1));
    throw new EntryFault(mask.message, place?.line);
  }
  const issue = commonConfigSchema.safeParse(config, { jitless: true }).error?.issues[0];
  if (!issue) return;
  const path = issue.path.map(String);
  const line = (child(entry, ...path) ?? child(entry, ...path.slice(0, 1)))?.line;
  throw new EntryFault(`fix "${path.join('.')}": ${issue.message}`, line);
}

/** A `${caller:NAME}` implies `per: caller`, which the entry then says. */
function readCredentials(config: ExtensionConfig, entry: Tree): void {
  const references = credentialReferences(config);
  const misplaced = misplacedCredential(references, config);
  if (misplaced) throw new EntryFault(misplaced, entry.line);
  if (references.length > 0) config.per ??= 'caller';
}

function defined(fields: Record<string, unknown>): Record<string, unknown> {
  return Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== undefined));
}
