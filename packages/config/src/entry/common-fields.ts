import { parseEnv } from 'node:util';
import type { ExtensionConfig } from '@toolyard/core';
import { child, entriesOf, isNull, type Tree, textOf, toValue } from '../syntax/tree.js';
import { type Field, type Fields, readList } from './fields.js';
import { instanceFields } from './instance-fields.js';
import { readSideFile } from './side-file.js';
import { timeFields } from './timeouts.js';

export function isEnabled(fields: Fields): boolean {
  const [enabled, disabled] = [fields.flag('enabled'), fields.flag('disabled')];
  return enabled !== false && disabled !== true;
}

/** Reads the fields that every type has, but for its name and its tool filters. */
export function commonFields(fields: Fields): Record<string, unknown> & Partial<ExtensionConfig> {
  fields.nested('customUserVars');
  // LibreChat connects on first use if `startup` is off.
  const startsLater = fields.scope.dialect.variables !== 'native' && isOff(fields.one('startup'));
  return {
    description: fields.text(['description'])?.normalize(),
    ...timeFields(fields),
    unprefixed: fields.flag('unprefixed'),
    lazy: fields.flag('lazy') ?? (startsLater || undefined),
    ...instanceFields(fields),
    envs: envsOf(fields),
    env_keys: fields.list('env_keys'),
  };
}

function isOff(field: Field | undefined): boolean {
  return field !== undefined && toValue(field.tree) === false;
}

function envsOf(fields: Fields): Record<string, string> | undefined {
  const isMap = child(fields.entry, 'environment')?.kind === 'map';
  const written = fields.map(['envs', 'env', ...(isMap ? ['environment'] : [])], 'variable');
  const passed = passedVariables(fields);
  const envs = passed ? { ...passed, ...written } : written;
  const file = fields.text(['envFile'], 'word');
  if (file === undefined) return envs;
  const text = readSideFile(file, fields.scope.places, child(fields.entry, 'envFile')?.line);
  const pairs = Object.entries(parseEnv(text)).map(([name, value]) => [name, String(value)]);
  return { ...Object.fromEntries(pairs), ...envs };
}

/** Codex passes on those of `env_vars` that are set, and may give one as a table with its `name`. */
function passedVariables(fields: Fields): Record<string, string> | undefined {
  const field = fields.one('env_vars');
  if (!field) return undefined;
  const items = field.tree.kind === 'list' ? field.tree.items : [field.tree];
  if (items.some((item) => textOf(child(item, 'source')) === 'remote')) {
    fields.scope.warn(
      '"env_vars" with the "source" remote are read on this machine. Set them here.',
      field.tree.line,
    );
  }
  const names = items.flatMap((item) => readList({ ...field, tree: child(item, 'name') ?? item }));
  return Object.fromEntries(names.map((name) => [name, `\${env:${name}:-}`]));
}

/** A `container` without nulls. Its id stays text, though it may look like a number. */
export function containerOf(tree: Tree): unknown {
  if (tree.kind !== 'map') return toValue(tree);
  const members = entriesOf(tree).filter(([, value]) => !isNull(value));
  return Object.fromEntries(
    members.map(([key, value]) => [key, (key === 'id' && textOf(value)) || toValue(value)]),
  );
}
