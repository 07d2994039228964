import { findSecrets } from '@toolyard/config';
import type { EntryFile } from '@toolyard/config/edit';
import { type ExtensionConfig, ToolyardError } from '@toolyard/core';
import { systemSecretStore } from '@toolyard/store-keyring';
import type { Person } from '../adding/ask-inputs.js';
import { chooseDraft, serverTable } from '../adding/choose-draft.js';
import { completeEntry } from '../adding/complete-entry.js';
import type { Draft } from '../adding/draft.js';
import { readGiven, type ValueFlags } from '../adding/given-values.js';
import { RegistryClient } from '../adding/registry-client.js';
import type { Way } from '../adding/registry-draft.js';
import { inPlaceOf } from '../adding/replace-entry.js';
import { remark } from '../adding/show-entry.js';
import { type Trial, tryEntry, withSecrets } from '../adding/try-entry.js';
import { printable } from '../cli/output.js';
import { confirm, prompt } from '../cli/prompts.js';
import type { Session } from '../cli/session.js';
import { clearWord } from '../cli/shell-word.js';
import { readingConfig, usageError } from '../cli/usage-error.js';
import { writeWithSecrets } from '../cli/write-with-secrets.js';
import { hasLockFile } from '../sections/lock-inputs.js';
import { blockedVariables } from '../wiring/blocked-variables.js';
import { openEntryFile } from './edit-entry.js';

interface Flags extends ValueFlags {
  via?: Way;
  search?: string;
  replace?: boolean;
  force?: boolean;
  yes?: boolean;
  dryRun?: boolean;
}

/** `words` are those before `--`, and `command` those after it. */
export async function add(
  session: Session,
  words: string[],
  command: string[] | undefined,
  flags: Flags,
): Promise<void> {
  if (flags.search !== undefined) return search(session, flags.search, words);
  const { output, signal } = session;
  const given = readGiven(flags);
  const path = session.config.toEdit();
  const file = await openEntryFile(path, true);
  if (!flags.dryRun) await readingConfig(file.checkWritable());
  const atTerminal = output.interactive ? personAt(session) : undefined;
  const draft = await chooseDraft({
    words,
    command,
    via: flags.via,
    file: path,
    person: atTerminal,
    signal,
  });
  const { name } = draft;
  const replaces = file.find(name);
  if (replaces !== undefined && !flags.replace) {
    const rename = draft.origin
      ? 'Put another name first, as in "toolyard add NAME …"'
      : 'Choose another name';
    throw usageError(
      `${path} already has "${replaces}". ${rename}, or use --replace.`,
      'NAME_CONFLICT',
    );
  }

  // The variables of an entry that is replaced are free for the new one.
  const rest = await openEntryFile(path, true);
  if (replaces !== undefined) rest.remove(replaces);
  introduce(session, draft);
  const store = systemSecretStore();
  const completed = await completeEntry(draft, {
    given,
    person: flags.dryRun ? undefined : atTerminal,
    takesDefaults: flags.yes,
    isDryRun: flags.dryRun,
    store,
    environment: process.env,
    mentions: (word) => rest.mentions(word),
    client: file.client,
  });
  const { secrets, shown, unset } = completed;
  const old = file.config.extensions.find((it) => it.name === replaces);
  const { entry, note, warning } =
    replaces === undefined ? { entry: completed.entry } : inPlaceOf(old, completed.entry);
  // Before anything runs, so that nothing runs for an entry that the file cannot hold.
  file.add(entry);
  if (unset.length > 0)
    output.note(
      remark(`Optional, and not set: ${unset.join(', ')}`) +
        '. Use --input NAME=VALUE or --secret NAME.',
    );
  output.note(`${name} ${entry.type === 'stdio' ? 'runs' : 'connects to'}:\n${shown}`);
  if (note) output.note(note);
  if (warning) output.warn(warning);
  warnOfValues(session, entry, file);
  const facts = {
    name,
    file: path,
    replaced: replaces !== undefined,
    secrets: [...secrets.keys()],
  };
  if (flags.dryRun) {
    for (const { message } of await blockedVariables({ ...file.config, extensions: [entry] }))
      output.warn(message);
    output.result({ ...facts, changed: false, diff: file.diff() }, () => printable(file.diff()));
    if (secrets.size > 0)
      output.note(`It would store ${facts.secrets.join(', ')} in the secret store.`);
    output.note('Nothing was run or changed.');
    return;
  }

  if (draft.origin && !flags.yes) {
    if (!atTerminal)
      throw usageError(
        'Nothing was run or changed, as there is no terminal to ask at. If you trust this server, add --yes.',
      );
    const verb = entry.type === 'stdio' ? 'Run this' : 'Connect to this';
    if (!(await confirm(`${verb}, and ${replaces ? 'replace' : 'add'} ${name}?`, signal))) {
      throw new ToolyardError('CANCELLED', 'Nothing was run or changed.');
    }
  }
  const withNew = withSecrets(store, secrets);
  // Another client starts its own entries, and does not read a lock.
  const usesLock = !file.client || hasLockFile([path]);
  // Before the trial, so that the tree which is tried is the one that was checked.
  const locked =
    usesLock && (entry.type === 'stdio' || hasLockFile([path]))
      ? await import('../locking/edit-lock.js').then(({ lockNewEntry }) =>
          lockNewEntry(session, entry, withNew),
        )
      : undefined;
  let trial: Trial;
  try {
    trial = await tryEntry(session, entry, withNew);
    if (trial.outcome === 'failed') await saveAnyway(session, trial.error, flags);
    signal.throwIfAborted();
    await writeWithSecrets(file, secrets, store);
  } catch (error) {
    await locked?.undo();
    throw error;
  }
  if (old && hasLockFile([path])) {
    const { releaseEntry } = await import('../locking/edit-lock.js');
    await releaseEntry(session, old, store);
  }
  const toolCount = trial.outcome === 'started' ? trial.toolCount : undefined;
  output.result(
    { ...facts, changed: true, trial: trial.outcome, toolCount, lock: locked?.report },
    () => {
      const count =
        toolCount !== undefined ? `, with ${toolCount} ${toolCount === 1 ? 'tool' : 'tools'}` : '';
      return printable(`${replaces ? `Replaced ${name} in` : `Added ${name} to`} ${path}${count}.`);
    },
  );
  if (secrets.size > 0)
    output.note(`Stored ${facts.secrets.join(', ')} in ${await store.location()}.`);
  const next = nextStep(session, name, trial);
  if (next) output.note(next);
}

async function search({ output, signal }: Session, text: string, words: string[]): Promise<void> {
  if (words.length > 0)
    throw usageError(
      '--search takes one word, and adds nothing. Then run "toolyard add REGISTRY_NAME".',
    );
  const found = await new RegistryClient(signal).search(text);
  output.result(found, () => (found.servers.length > 0 ? serverTable(found.servers) : ''));
  if (found.servers.length === 0) output.note('No server in the registry has that in its name.');
  if (found.hasMore) output.note('There are more. Search for a longer part of the name.');
}

function personAt({ output, signal }: Session): Person {
  return {
    ask: (question, hidden) => prompt(question, signal, hidden),
    tell: (text) => output.note(text),
  };
}

function introduce({ output }: Session, { name, origin, description, warnings = [] }: Draft): void {
  if (origin) output.note(`${name} is from ${origin.title}.`);
  if (description) output.note(`Its publisher says: ${JSON.stringify(remark(description))}`);
  for (const warning of warnings) output.warn(warning);
}

function warnOfValues({ output }: Session, entry: ExtensionConfig, { client }: EntryFile): void {
  if (client && findSecrets({ extensions: [entry] }).length > 0) {
    output.warn(
      `What looks like a secret is written into the file, as ${client} cannot read Toolyard's secret store.`,
    );
  }
  if (entry.type === 'stdio') return;
  const used = JSON.stringify([entry.uri, entry.headers]).split(/\W+/);
  for (const name of [...(entry.env_keys ?? []), ...Object.keys(entry.envs ?? {})]) {
    if (!used.includes(name))
      output.warn(
        `A server with a URL gets no variables. To send ${clearWord(name)}, name it in a header, as in --header 'Authorization: Bearer \${env:NAME}'.`,
      );
  }
}

/** Returns if the entry is to be saved although it did not start. */
async function saveAnyway(
  { output, signal }: Session,
  error: ToolyardError,
  { force, yes }: Flags,
): Promise<void> {
  if (!force && (yes || !output.interactive)) {
    throw new ToolyardError(
      error.code,
      `${error.message}\nNothing was saved. To save it all the same, add --force.`,
    );
  }
  output.warn(`${error.message} (${error.code})`);
  if (!force && !(await confirm('It did not start. Save it anyway?', signal)))
    throw new ToolyardError(error.code, 'Nothing was saved.');
}

function nextStep({ config }: Session, name: string, { outcome }: Trial): string | undefined {
  if (outcome === 'needs-login')
    return `It needs a login. Run: ${config.command('login', name)}\nIf it takes a key instead, add it again with --replace and --header.`;
  if (outcome === 'needs-caller')
    return `It was not tried, as it needs a caller's credentials. Run: ${config.command('doctor', '--caller', 'ID')}`;
  return undefined;
}
