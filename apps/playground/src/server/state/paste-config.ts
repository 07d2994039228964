import { containerSection, sandboxSection } from '@toolyard/config/host';
import { type ExtensionConfig, messageOf, ToolyardError } from '@toolyard/core';
import { lockSection } from '@toolyard/lock';
import type { Entries } from './entries.js';
import { canRunIn } from './protections.js';

const KEPT = 'is on the list as failed, where you can edit or remove it.';
const LOCK_REQUIRED =
  'Nothing was added, because "lock.required" cannot be applied to pasted entries. Start with --config to use it, or leave that section out.';

/** What became of a pasted config. */
export interface PasteReport {
  /** The entries that started, or are switched off. */
  added: string[];
  /** The entries that were left out because an extension that they could replace has their name. */
  taken: string[];
  problems: { message: string; mild: boolean }[];
}

/** Starts every sound entry of a config. With `replacing`, only those named, in place of their namesakes. */
export async function pasteConfig(
  entries: Entries,
  text: string,
  replacing?: readonly string[],
): Promise<PasteReport> {
  const { extensions, problems, sections: all } = entries.parse(text);
  const { container, sandbox, ...sections }: Record<string, unknown> = all;
  if (lockSection.parse(sections.lock)?.required) {
    throw new ToolyardError('CONFIG_INVALID', LOCK_REQUIRED);
  }
  const shared = {
    container: containerSection.parse(container),
    sandbox: sandboxSection.parse(sandbox),
  };
  // What confines all of a pasted config's entries goes onto each, so that none runs unconfined.
  const confined = (entry: ExtensionConfig): ExtensionConfig => ({
    ...entry,
    ...(shared.container &&
      canRunIn('container', entry) && { container: entry.container ?? shared.container }),
    ...(shared.sandbox &&
      canRunIn('sandbox', entry) && { sandbox: entry.sandbox ?? shared.sandbox }),
  });
  const report: PasteReport = {
    added: [],
    taken: [],
    problems: [
      ...problems.map(({ message, severity }) => ({ message, mild: severity === 'warning' })),
      ...Object.keys(sections).map((name) => ({
        message: `The section "${name}" was not applied. Start with --config to use it.`,
        mild: true,
      })),
    ],
  };
  const wanted = extensions.filter(({ name }) => replacing?.includes(name) ?? true);
  const starts = wanted.map(confined).map(async (entry) => {
    const holder = entries.holderOf(entry.name)?.name;
    if (holder !== undefined && entries.has(holder) && !replacing) {
      report.taken.push(entry.name);
      return;
    }
    try {
      await entries.put(entry, { replacing: replacing && holder, keepFailed: true });
      const failure = entries.holderOf(entry.name)?.error?.message;
      if (failure === undefined) report.added.push(entry.name);
      else report.problems.push({ message: `"${entry.name}" ${KEPT} ${failure}`, mild: false });
    } catch (error) {
      report.problems.push({ message: `"${entry.name}": ${messageOf(error)}`, mild: false });
    }
  });
  await Promise.all(starts);
  return report;
}
