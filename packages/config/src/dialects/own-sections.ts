import { isForeignSandbox } from '../entry/sandbox-field.js';
import { nearMiss } from '../near-miss.js';
import type { Warn } from '../problems.js';
import { child, entriesOf, type Tree, toValue } from '../syntax/tree.js';
import { isClient } from './clients.js';
import type { Dialect } from './dialect.js';

/**
 * The sections whose names other programs use too, each with the keys that show it to be ours.
 * None of them restricts anything. The others, such as `guards` and `policy`, are always ours.
 */
const SHARED_NAMES: ReadonlyMap<string, readonly string[]> = new Map([
  ['telemetry', ['logs', 'traces']],
  ['model', ['base_url', 'api_key_env']],
  ['search', ['semantic', 'embedding_model', 'final_choice', 'substitutes']],
  ['store', ['redis', 'prefix', 'secret_key']],
  [
    'plugins',
    [
      'paths',
      'scan',
      'scan_interval',
      'registry',
      'config',
      'tenants',
      'disabled',
      'trusted',
      'admin_roles',
      'rollouts',
      'promoted',
      'idle_timeout',
    ],
  ],
]);

/** Whether a top-level key of another client's file holds Toolyard's section of that name. */
export function isOurSection(name: string, tree: Tree, client: Dialect, warn: Warn): boolean {
  if (name === 'sandbox') return isOurSandbox(tree, client, warn);
  const ours = SHARED_NAMES.get(name);
  if (!ours) return true;
  if (name === 'model' && tree.kind === 'scalar') return false;
  const keys = entriesOf(tree).map(([key]) => key);
  const isOurs = (key: string) => nearMiss(key, ours) !== undefined;
  // Gemini CLI has `telemetry.traces` too, so one key of ours is not enough.
  const looksOurs = name === 'telemetry' ? keys.every(isOurs) : keys.some(isOurs);
  if (client.ownKeys?.includes(name)) {
    if (name === 'telemetry')
      return looksOurs && (isClient(client, 'gemini') ? keys.includes('logs') : keys.length > 0);
    const ourKey = keys.find((key) => ours.includes(key));
    if (ourKey) {
      warn(
        `"${name}.${ourKey}" is ignored: in this file "${name}" is a setting of ${client.title}. ` +
          'To use that section of Toolyard, move it and the servers to a toolyard.yaml.',
        tree.line,
      );
    }
    return false;
  }
  if (tree.kind === 'map' && (keys.length === 0 || looksOurs)) return true;
  warn(
    `"${name}" is ignored: it is taken for a setting of ${client.title}. ` +
      `Toolyard's section of that name has keys such as "${ours[0]}".`,
    tree.line,
  );
  return false;
}

/** Gemini CLI's is a switch or the name of a program, and confines Gemini CLI itself. */
function isOurSandbox(tree: Tree, client: Dialect, warn: Warn): boolean {
  const value = toValue(tree);
  const isTheirs =
    tree.kind === 'scalar'
      ? isClient(client, 'gemini') || ['docker', 'podman', 'sandbox-exec'].includes(String(value))
      : isForeignSandbox(tree);
  if (isTheirs && value) {
    warn(
      `"sandbox" is ignored: it is taken for a setting of ${client.title}. ` +
        'To confine the servers, write "sandbox": { "read": [], "write": [], "network": false }.',
      tree.line,
    );
  }
  return !isTheirs;
}

/** Goose's `plugins` has the path of each of its own plugins, and whether that is on. */
export function isGooseSetting(name: string, tree: Tree): boolean {
  const members = entriesOf(tree);
  const isSwitch = ([path, value]: [string, Tree]) => /[/\\]/.test(path) && child(value, 'enabled');
  return name === 'plugins' && members.length > 0 && members.every(isSwitch);
}
