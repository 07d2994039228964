import { EntryFile } from '@toolyard/config/edit';
import { type ExtensionConfig, extensionKey, nearNames } from '@toolyard/core';
import { findReferences } from '@toolyard/core/variables';
import { systemSecretStore } from '@toolyard/store-keyring';
import { printable } from '../cli/output.js';
import type { Session } from '../cli/session.js';
import { readingConfig, usageError } from '../cli/usage-error.js';
import { hasLockFile } from '../sections/lock-inputs.js';
import { sectionKeys } from '../sections/read-section.js';

const MAX_LISTED = 20;

/** Runs `remove`, `enable` or `disable`. Of several configs, the last that has the entry is edited. */
export async function editEntry(
  session: Session,
  action: 'remove' | 'enable' | 'disable',
  typed: string,
  { dryRun }: { dryRun?: boolean },
): Promise<void> {
  const { output } = session;
  const files = await Promise.all(session.config.requireFiles().map((path) => openEntryFile(path)));
  const file = files.findLast((it) => it.find(typed) !== undefined);
  const name = file?.find(typed);
  if (!file || name === undefined) throw unknownName(typed, files);
  const { path } = file;
  const entry = file.config.extensions.find((it) => it.name === name);
  if (action === 'remove') file.remove(name);
  else file.setEnabled(name, action === 'enable');

  const diff = file.diff();
  if (diff && !dryRun) await readingConfig(file.write());
  output.result(
    { name, file: path, changed: Boolean(diff) && !dryRun, ...(dryRun && { diff }) },
    () => {
      const done = {
        remove: `Removed ${name} from`,
        enable: `Enabled ${name} in`,
        disable: `Disabled ${name} in`,
      };
      return printable(
        !diff ? `${name} is already ${action}d.` : dryRun ? diff : `${done[action]} ${path}.`,
      );
    },
  );
  if (action === 'remove' && entry && hasLockFile(session.config.files())) {
    const { releaseEntry } = await import('../locking/edit-lock.js');
    const tree = await releaseEntry(session, entry, systemSecretStore(), { dryRun });
    if (tree) output.note(`${dryRun ? 'It would drop' : 'Dropped'} ${tree} from toolyard.lock.`);
  }
  if (dryRun) output.note('Nothing was changed.');
  if (action === 'enable') {
    for (const { extension, severity, message } of file.config.problems)
      if (extension === name && severity === 'error') output.warn(message);
  }
  if (action !== 'remove' || dryRun) return;
  const earlier = files.findLast((it) => it.find(name) !== undefined);
  if (earlier) output.note(`${earlier.path} has another entry of that name, which now counts.`);
  const left = entry ? await leftInStore(entry, files) : [];
  if (left.length > 0) {
    output.note(
      `Still in the secret store: ${left.join(', ')}. If nothing else needs one, run: toolyard secret delete NAME`,
    );
  }
}

/** Opens a config of any client for editing. One that cannot be read ends the command with status 2. */
export function openEntryFile(path: string, create = false): Promise<EntryFile> {
  return readingConfig(EntryFile.open(path, { create, sections: sectionKeys() }));
}

function unknownName(typed: string, files: readonly EntryFile[]): Error {
  const names = [...new Set(files.flatMap((file) => file.names))];
  const begun = names.filter((name) => typed && extensionKey(name).startsWith(extensionKey(typed)));
  const near = [...new Set([...nearNames(typed, names), ...begun])].slice(0, 3);
  const listed = names.slice(0, MAX_LISTED).join(', ') + (names.length > MAX_LISTED ? ', …' : '');
  const advice =
    near.length > 0
      ? `Did you mean ${near.map((name) => `"${name}"`).join(' or ')}?`
      : `It has ${listed || 'none'}.`;
  return usageError(
    `There is no extension "${typed}" in ${files.map(({ path }) => path).join(' or ')}. ${advice}`,
    'NOT_FOUND',
  );
}

/** Another config may use them, so they are named and not deleted. */
async function leftInStore(entry: ExtensionConfig, files: readonly EntryFile[]): Promise<string[]> {
  const referred = findReferences(JSON.stringify(entry), 'explicit').filter(
    ({ source }) => source === 'env',
  );
  const names = [...new Set([...(entry.env_keys ?? []), ...referred.map(({ name }) => name)])];
  const unused = names.filter((name) => !files.some((file) => file.mentions(name)));
  const store = systemSecretStore();
  // The entry is gone by now, and a store that cannot be read does not change that.
  const values = await Promise.allSettled(unused.map((name) => store.get(name)));
  return unused.filter((_, index) => Object(values[index]).value !== undefined);
}
