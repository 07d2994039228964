import { fold } from '../near-miss.js';
import { quote } from '../problems.js';
import { child, entriesOf, isNull, type Tree, textOf, toValue } from '../syntax/tree.js';
import { type Fields, wrong } from './fields.js';

const OWNERS = ['caller', 'tenant', 'session'];
const SHARED = 'so all callers may share one instance';

/** Reads `per` and `max_instances`. Without `per` callers share, so nothing like it passes in silence. */
export function instanceFields(fields: Fields): Record<string, unknown> {
  const spelt = (name: string) => [
    name,
    ...entriesOf(fields.entry).flatMap(([key]) =>
      key !== name && fold(key) === fold(name) ? key : [],
    ),
  ];
  const [per, most] = [fields.one(...spelt('per')), fields.one(...spelt('max_instances'))];
  const owner = per && fold(textOf(per.tree) ?? '');
  if (per && !OWNERS.includes(owner ?? '')) throw wrong(per, 'caller, tenant or session');
  if (!per) warnOfLookalikes(fields);
  const digits = most && /^\s*\d+\s*$/.exec(textOf(most.tree) ?? '')?.[0];
  return { per: owner, max_instances: digits ? Number(digits) : most && toValue(most.tree) };
}

/** Whether a key and its value look like an attempt at `per`. */
export function isMeantAsPer(key: string, tree: Tree): boolean {
  if (/^per[:=]?(?:user|caller|tenant|session)?$/.test(fold(key))) return true;
  return /^(?:[per]{2,4}|scope|isolation)$/.test(fold(key)) && namesOwner(tree);
}

function warnOfLookalikes({ entry, scope, known }: Fields): void {
  for (const [key, tree] of entriesOf(entry)) {
    // In code, `per: undefined` is how a choice against it is written.
    if (key === 'per' && isNull(tree) && tree.line === undefined) continue;
    const nested = child(tree, 'per');
    if (isMeantAsPer(key, tree)) {
      const fault = known.has(key) ? 'has no value' : 'is not "per"';
      scope.warn(
        `the key ${quote(key)} ${fault}, ${SHARED}. Write "per" with caller, tenant or session, or remove it.`,
        tree.line,
      );
    } else if (nested && namesOwner(nested)) {
      scope.warn(
        `"per" stands inside ${quote(key)}, ${SHARED}. Move it out one level.`,
        nested.line,
      );
    }
  }
}

function namesOwner(tree: Tree): boolean {
  return OWNERS.includes(fold(textOf(tree) ?? ''));
}
