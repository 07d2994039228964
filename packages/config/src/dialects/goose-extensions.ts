import type { ExtensionConfig } from '@toolyard/core';
import { fold } from '../near-miss.js';
import { child, type Tree, textOf } from '../syntax/tree.js';

/** The extensions that are or were compiled into Goose, and that Toolyard does not have. */
const GOOSE_ONLY = new Set([
  'analyze',
  'apps',
  'autovisualiser',
  'browser',
  'chatrecall',
  'codeexecution',
  'computercontroller',
  'googledrive',
  'jetbrains',
  'orchestrator',
  'scheduler',
  'skills',
  'summarize',
  'summon',
  'tom',
  'tutorial',
]);

/** Those that both have. */
const SHARED = ['developer', 'memory', 'todo', 'extensionmanager'];

/** Whether an entry would start a part of Goose for which the host has nothing of its own. */
export function isGooseOnly(
  config: ExtensionConfig,
  entry: Tree,
  added: readonly string[],
): boolean {
  const { type, enabled } = config;
  const name = fold(config.name);
  if (!enabled || (type !== 'builtin' && type !== 'platform')) return false;
  if ([...SHARED, ...added].some((other) => fold(other) === name)) return false;
  // Goose marks its own, so those of a later Goose are known too.
  return GOOSE_ONLY.has(name) || textOf(child(entry, 'bundled')) === 'true';
}
