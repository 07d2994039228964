import { parseEnv } from 'node:util';
import type { ExtensionConfig } from '@toolyard/core';
import { child, entriesOf, isNull, type Tree, textOf, toValue } from '../syntax/tree.js';
import { type Fields, readList } from './fields.js';
import { readSideFile } from './side-file.js';

/** Cline counts seconds up to here, where other clients under the same key count milliseconds. */
const MAX_CLINE_SECONDS = 3600;

export function isEnabled(fields: Fields): boolean {
  const [enabled, disabled] = [fields.flag('enabled'), fields.flag('disabled')];
  return enabled !== false && disabled !== true;
}

/** Reads the fields that every type has, but for its name and its tool filters. */
export function commonFields(fields: Fields): Record<string, unknown> & Partial<ExtensionConfig> {
  const startupMs = fields.duration('startup_timeout_ms');
  return {
    description: fields.text(['description'])?.normalize(),
    timeout: fields.duration('tool_timeout_sec') ?? timeoutOf(fields),
    max_timeout: fields.duration('max_timeout'),
    startup_timeout:
      fields.duration('startup_timeout', 'startup_timeout_sec') ?? (startupMs && startupMs / 1000),
    idle_timeout: fields.duration('idle_timeout'),
    unprefixed: fields.flag('unprefixed'),
    lazy: fields.flag('lazy'),
    envs: envsOf(fields),
    env_keys: fields.list('env_keys'),
  };
}

function timeoutOf(fields: Fields): number | undefined {
  const amount = fields.duration('timeout');
  const unit = fields.scope.dialect.timeoutUnit;
  if (amount === undefined || unit === 's' || (unit === 'unclear' && amount < 1000)) return amount;
  if (amount <= MAX_CLINE_SECONDS && fields.has('autoApprove', 'alwaysAllow', 'transportType')) {
    fields.scope.warn(
      `"timeout" is read as ${amount} milliseconds. For as many seconds, write ${amount * 1000}.`,
      child(fields.entry, 'timeout')?.line,
    );
  }
  return amount / 1000;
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
