import { moveSecrets } from '@toolyard/config/edit';
import type { PlacedValue } from '@toolyard/config/values';
import { type ExtensionConfig, literal, type SecretStore } from '@toolyard/core';
import { usageError } from '../cli/usage-error.js';
import { askFor, checked, isAsked, missingError, type Person } from './ask-inputs.js';
import { type Draft, type Input, inputsOf } from './draft.js';
import { fillDraft } from './fill-draft.js';
import { type Given, secretNameOf, withGiven } from './given-values.js';
import { remark, showEntry } from './show-entry.js';

/** With more than about a screenful, the start of a command could be scrolled out of sight. */
const MAX_SHOWN = { characters: 3000, lines: 40 };
/** A digest or a commit, which looks as random as a key. */
const PIN = /(?:@sha256:|[@#])[\da-f]{7,64}(?:#.*)?$/;

/** Where the values of an entry come from, and where its secrets go. */
export interface Completion {
  given: Given;
  /** Absent if nobody is to be asked. */
  person?: Person;
  /** Asks only for what is required and has no default. */
  takesDefaults?: boolean;
  /** Puts `<name>` for what is missing, in place of failing. */
  isDryRun?: boolean;
  store: Pick<SecretStore, 'get'>;
  environment: Readonly<Record<string, string | undefined>>;
  /** Whether the config already has this word, so that it cannot name a new variable. */
  mentions(word: string): boolean;
  /** The client whose file it goes to, if that is not Toolyard. It cannot read the secret store. */
  client?: string;
}

/** An entry that is ready to be tried. */
export interface Completed {
  entry: ExtensionConfig;
  /** What the user is shown of it. */
  shown: string;
  /** The optional inputs that have no value. */
  unset: string[];
  /** What goes to the secret store if it is saved. */
  secrets: Map<string, string>;
}

/** Fills a draft in from the options and the user's answers. It stores and runs nothing. */
export async function completeEntry(written: Draft, how: Completion): Promise<Completed> {
  const { given, person, isDryRun, store, environment, mentions } = how;
  // A reference counts in any field, and one to a caller's credential would keep the entry from being tried.
  const description = written.description && remark(written.description).replaceAll('${', '$ {');
  const draft = withGiven({ ...written, description: description || undefined }, given);
  const inputs = inputsOf(draft);
  const secrets = new Map<string, string>();
  const texts = new Map<string, string | undefined>();
  const passed = new Set(given.secrets);
  const fill = () => fillDraft(draft, [...passed], ({ id }) => texts.get(id));

  async function take(input: Input, value: string | undefined): Promise<void> {
    if (value === undefined) {
      texts.set(input.id, input.default && literal(input.default));
    } else if (input.isSecret) {
      const name = await freeName(draft.name, input, value, secrets, how);
      secrets.set(name, value);
      texts.set(input.id, `\${env:${name}}`);
    } else texts.set(input.id, literal(value));
  }

  const open: Input[] = [];
  for (const input of inputs) {
    const value = given.inputs.get(input.id) ?? given.envs.get(input.id);
    const named = given.secrets.find((name) => name === input.id || name === secretNameOf(input));
    if (named) {
      texts.set(input.id, `\${env:${named}}`);
      if (!written.envs?.has(named)) passed.delete(named);
    } else if (value !== undefined) await take(input, checked(input, value));
    else if (
      person && !how.takesDefaults
        ? isAsked(input)
        : input.isRequired && input.default === undefined
    ) {
      open.push(input);
      const isAddress = draft.uri?.some((part) => typeof part !== 'string' && part.id === input.id);
      // Angle brackets would make an address invalid.
      texts.set(input.id, isAddress ? `\${${secretNameOf(input)}}` : `<${input.id}>`);
    } else await take(input, undefined);
  }
  if (
    how.client &&
    (given.secrets.length + secrets.size > 0 || open.some((it) => it.isSecret && it.isRequired))
  ) {
    throw usageError(
      `The server needs a secret, and ${how.client} cannot read Toolyard's secret store. Run "toolyard import", and add the server to toolyard.yaml.`,
    );
  }
  if (open.length > 0 && !person && !isDryRun) throw missingError(open);
  if (person && open.length > 0) person.tell(bounded(showEntry(fill()), draft));
  for (const input of open) {
    if (person)
      await take(input, input.isSecret && how.client ? undefined : await askFor(input, person));
    else if (input.isSecret) await take(input, '…');
  }
  for (const name of given.secrets) {
    const inherited = environment[name];
    if ((await store.get(name)) !== undefined) continue;
    const asked = { id: name, isRequired: true, isSecret: true };
    const value = inherited || (isDryRun ? '…' : person && (await askFor(asked, person)));
    if (!value) {
      throw usageError(
        `${name} is neither in the environment nor in the secret store, so nothing was changed. Set it, or run: toolyard secret set ${name}`,
      );
    }
    secrets.set(name, value);
  }

  const filled = fill();
  const typed = [given.envs, given.headers, texts].flatMap((values) => [...values.values()]);
  const isPublished = ({ value }: PlacedValue): boolean =>
    Boolean(draft.origin?.isPublic) && !typed.some((text) => text && String(value).includes(text));
  const moved = await moveSecrets(
    { extensions: [filled] },
    {
      running: store,
      target: store,
      isUsed: (name) => mentions(name) || secrets.has(name),
      keeps: (it) =>
        Boolean(how.client) ||
        it.path[0] === 'cmd' ||
        PIN.test(String(it.value)) ||
        isPublished(it),
    },
  );
  const [entry = filled] = moved.extensions;
  for (const [name, value] of moved.variables) secrets.set(name, value);
  const unset = inputs.map(({ id }) => id).filter((id) => texts.get(id) === undefined);
  return {
    entry,
    secrets,
    unset,
    shown: bounded(showEntry(visibleOf(filled, entry, draft, given)), draft),
  };
}

/** What somebody else wrote is shown even if it looks like a secret, or it could hide behind that look. */
function visibleOf(
  filled: ExtensionConfig,
  moved: ExtensionConfig,
  draft: Draft,
  given: Given,
): ExtensionConfig {
  if (!draft.origin) return moved;
  const mixed = (field: 'envs' | 'headers') =>
    Object.fromEntries(
      Object.entries(filled[field] ?? {}).map(([name, value]) => [
        name,
        given[field].has(name) ? Object(moved[field])[name] : value,
      ]),
    );
  return { ...filled, envs: mixed('envs'), headers: mixed('headers') };
}

function bounded(shown: string, { origin }: Draft): string {
  const fits = shown.length <= MAX_SHOWN.characters && shown.split('\n').length <= MAX_SHOWN.lines;
  if (fits || !origin) return shown;
  throw usageError(
    'The command is too long to be checked on a screen, so it is not added. If you trust it, write the entry in an editor.',
  );
}

/** A name that stands for nothing else, so that the new entry can reach no other secret by it. */
async function freeName(
  entry: string,
  input: Input,
  value: string,
  taken: ReadonlyMap<string, string>,
  { store, environment, mentions }: Completion,
): Promise<string> {
  const [prefix, own] = [secretNameOf({ ...input, id: entry }), secretNameOf(input)];
  const base = !prefix || own.startsWith(`${prefix}_`) ? own : `${prefix}_${own}`;
  for (let count = 1; ; count++) {
    const name = count === 1 ? base : `${base}_${count}`;
    const current = environment[name] ?? (await store.get(name));
    const isFree = current === undefined ? !mentions(name) : current === value;
    if (isFree && !taken.has(name)) return name;
  }
}
