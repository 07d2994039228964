import type { ExtensionConfig } from '@toolyard/core';
import { child } from '../syntax/tree.js';
import { type Fields, readList } from './fields.js';

/** In these, unlike in `available_tools`, an empty list allows nothing. */
const STRICT_ALLOW_KEYS = [
  'includeTools',
  'enabled_tools',
  'enabledTools',
  'allowedTools',
  'allowed_tools',
];
const DENY_KEYS = [
  'excluded_tools',
  'excludedTools',
  'excludeTools',
  'disabled_tools',
  'disabledTools',
];

/** Reads every way of restricting tools. Where several lists allow, a tool must be on all. */
export function toolFilters(fields: Fields, ownsTools: boolean): Partial<ExtensionConfig> {
  const own = fields.list('available_tools', 'availableTools');
  let allowed = own?.length ? own : undefined;
  // Copilot lists the allowed names under `tools`, where Codex has a table of settings.
  const listsTools = !ownsTools && child(fields.entry, 'tools')?.kind === 'list';
  const strict = fields.all(...STRICT_ALLOW_KEYS, ...(listsTools ? ['tools'] : []));
  for (const field of strict) {
    // Gemini CLI allows a signature after the name.
    const names = readList(field).map((name) => name.split('(')[0] ?? name);
    if (!names.includes('*')) allowed = allowed?.filter((name) => names.includes(name)) ?? names;
  }
  const excluded = fields.list(...DENY_KEYS);
  const allowsNothing = allowed?.length === 0 || excluded?.includes('*');
  if (allowsNothing) {
    fields.scope.warn(
      'its tool filter allows no tool, so it is disabled. Name some tools, or remove the filter.',
      strict[0]?.tree.line,
    );
  }
  return {
    available_tools: allowed ?? own,
    excluded_tools: excluded,
    enabled: allowsNothing ? false : undefined,
  };
}
