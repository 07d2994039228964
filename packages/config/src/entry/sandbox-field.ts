import type { CommonConfig, SandboxConfig } from '@toolyard/core';
import { rewrite } from '../dialects/references.js';
import { nearMiss } from '../near-miss.js';
import { EntryFault, quote, type Warn } from '../problems.js';
import { child, entriesOf, type Tree } from '../syntax/tree.js';
import { type Fields, readList, wrong } from './fields.js';

const KEYS = ['read', 'write', 'network'];

/** Whether a `sandbox` is in the form of VS Code or Claude Code, which has none of our settings. */
export function isForeignSandbox(tree: Tree): boolean {
  const members = entriesOf(tree);
  const isOurs = ([key, value]: [string, Tree]) => nearMiss(key, KEYS) && value.kind !== 'map';
  return members.length > 0 && !members.some(isOurs);
}

/** Settings that are not indented under `sandbox:` leave it with no value, which is no sandbox. */
export function warnOfEmptySandbox(holder: Tree, warn: Warn): void {
  const tree = holder.kind === 'map' ? holder.entries.get('sandbox') : undefined;
  if (tree && !child(holder, 'sandbox'))
    warn(
      '"sandbox" is ignored: it has no value. Write "sandbox: true", or indent its settings under it.',
      tree.line,
    );
}

/** Reads an entry's `sandbox`. Another client's is left over, and so gets a warning. */
export function sandboxField(fields: Fields): CommonConfig['sandbox'] {
  const { scope } = fields;
  warnOfEmptySandbox(fields.entry, scope.warn);
  const tree = child(fields.entry, 'sandbox');
  if (tree && scope.dialect.variables !== 'native' && isForeignSandbox(tree)) return undefined;
  if (tree?.kind === 'list') throw wrong({ key: 'sandbox', tree }, 'true, false or a map');
  const inner = fields.nested('sandbox');
  if (!inner) return fields.flag('sandbox');

  const sandbox: SandboxConfig = {};
  const texts = (key: string, list: Tree) =>
    readList({ key: `sandbox.${key}`, tree: list }).map((text) => {
      if (text.trim() === '')
        throw new EntryFault(`"sandbox.${key}" has an empty item.`, list.line);
      return rewrite(text, 'setting', scope, list.line);
    });
  for (const key of ['read', 'write'] as const) {
    const field = inner.one(key);
    if (field) sandbox[key] = texts(key, field.tree);
  }
  const network = inner.one('network');
  if (network?.tree.kind === 'list') sandbox.network = texts('network', network.tree);
  else if (network) sandbox.network = networkFlag(inner, network.tree);
  const [unknown] = inner.rest();
  if (!unknown) return sandbox;
  const meant = nearMiss(unknown.key, KEYS);
  throw new EntryFault(
    `"sandbox" has no setting ${quote(unknown.key)}. ${meant ? `Did you mean "${meant}"?` : 'It has "read", "write" and "network".'}`,
    unknown.tree.line,
  );
}

function networkFlag(inner: Fields, tree: Tree): boolean | undefined {
  try {
    return inner.flag('network');
  } catch {
    throw wrong({ key: 'sandbox.network', tree }, 'true, false or a list, such as [example.org]');
  }
}
