import type { Config } from '@toolyard/config';
import { ConfigFile, type EntryChange } from '@toolyard/config/edit';
import { anchorPaths } from '@toolyard/config/host';
import { type PlacedValue, valueAt } from '@toolyard/config/values';
import { type ExtensionConfig, messageOf, type SecretStore } from '@toolyard/core';
import type { Masker } from '../secrets/masker.js';
import type { Entries } from '../state/entries.js';
import type { Yard } from '../wiring/assemble.js';
import { carryLock, lockNotes } from './carry-lock.js';
import { type Exported, exportSet, notesOf, type Reader, textOf } from './export-set.js';
import { pluginChoices } from './plugin-choices.js';
import { saveNewFile } from './save-new-file.js';

const advice = 'Save as a new file instead.';

/** What an export is made from, and where it goes. */
export interface ExportParts {
  config: Config;
  yard: Pick<Yard, 'manager' | 'plugins' | 'secrets'>;
  entries: Entries;
  masker: Masker;
  /** The config file, if there is one. */
  file?: string;
  /** Where the relative paths of the config's sections start. */
  baseFolder: string;
  /** Where a new file is saved. */
  workingDirectory: string;
  /** The store in which the command line looks secrets up. */
  secretStore: SecretStore;
  /** Gives an entry that depends on this process in a form that runs without it, if there is one. */
  standAlone?(entry: ExtensionConfig): ExtensionConfig | undefined;
}

/** Where an export was saved, and what the user should know of it. */
export interface Saved {
  file: string;
  notes: string[];
}

/** Gives back the set that runs now: as text for the page, as a new file, or in the config file. */
export class Exporter {
  /** For each plugin that was promoted or demoted in the page, its highest promoted version, if any. */
  readonly promotions = new Map<string, string | undefined>();
  /** The variables that were put in the config file, so that a second save uses them again. */
  readonly #written = new Map<string, string>();
  /** Saves take turns, since each chooses its variables' names by what the last one left. */
  #lastSave: Promise<unknown> = Promise.resolve();

  constructor(private readonly parts: ExportParts) {}

  /** The text with no more than the page may see, and why the config file cannot be saved to, if so. */
  async preview(): Promise<{ text: string; whyNotToFile?: string }> {
    const { masker, yard, file } = this.parts;
    const redact = <Data>(data: Data): Data => masker.maskForUse(data);
    const reader = { isPage: true, redact, running: yard.secrets };
    const exported = await exportSet(this.#running(), reader);
    const whyNotToFile = await (file ? ConfigFile.open(file, { advice }) : undefined)?.then(
      () => undefined,
      (error) => masker.mask(messageOf(error)),
    );
    const notes = [...notesOf(exported, reader), ...this.#leftOut(), ...(await lockNotes(file))];
    return { text: textOf(exported, notes), whyNotToFile };
  }

  /** With `isStored`, the secrets that the file leaves out are put in the secret store. */
  saveAsNew(isStored: boolean): Promise<Saved> {
    return this.#inTurn(async () => {
      const exported = await exportSet(this.#running(), this.#fileReader(isStored));
      const notes = [...notesOf(exported, { isStored }), ...this.#leftOut()];
      if (isStored) await this.#store(exported);
      const file = await saveNewFile(this.parts.workingDirectory, textOf(exported, notes));
      return { file, notes: [...notes, ...(await carryLock(this.parts.file, file))] };
    });
  }

  /** Writes what was changed in the page into the config file, and leaves the rest of it alone. */
  saveTo(path: string, isStored: boolean): Promise<Saved> {
    return this.#inTurn(async () => {
      const { entries, yard } = this.parts;
      const file = await ConfigFile.open(path, { advice });
      const changes = entries.unsaved();
      const exported = await this.#exportChanges(changes, file, isStored);
      const byName = new Map(exported.extensions.map((it) => [it.name, it]));
      file.apply(changes.map((it) => ({ ...it, entry: it.entry && byName.get(it.entry.name) })));
      const choices = pluginChoices(file.config.sections.plugins, yard, this.promotions);
      if (Object.keys(choices).length > 0) file.setPlugins(choices);
      if (isStored) await this.#store(exported);
      await file.write();
      for (const [name, value] of exported.variables) this.#written.set(name, value);
      entries.filed.markSaved(changes, file.config);
      return { file: path, notes: notesOf(exported, { isStored }) };
    });
  }

  #inTurn(save: () => Promise<Saved>): Promise<Saved> {
    const saving = this.#lastSave.then(save);
    this.#lastSave = Promise.allSettled([saving]);
    return saving;
  }

  /** The changed entries, with the variables that they and earlier saves still need. */
  async #exportChanges(changes: readonly EntryChange[], file: ConfigFile, isStored: boolean) {
    const isUnchanged = ({ path, value }: PlacedValue, name?: string): boolean =>
      changes.some(({ was, entry }) => entry?.name === name && valueAt(was, path) === value);
    const extensions = changes.flatMap(({ entry }) => entry ?? []);
    const exported = await exportSet(
      { ...file.config, extensions, sections: {}, invalid: [] },
      {
        ...this.#fileReader(isStored),
        keeps: (it, name) => isUnchanged(it, name) || file.hasValue(String(it.value)),
        isUsed: (name, value) => file.mentions(name) && this.#written.get(name) !== value,
      },
    );
    const variables = new Map(exported.variables);
    for (const [name, value] of this.#written) {
      const isMissing =
        file.mentions(name) && (await this.parts.secretStore.get(name)) === undefined;
      if (isMissing) variables.set(name, value);
    }
    return { ...exported, variables };
  }

  #leftOut(): string[] {
    const { entries, standAlone = (entry) => entry } = this.parts;
    const names = entries
      .running()
      .flatMap((it) => (standAlone(it) ? [] : JSON.stringify(it.name)));
    return names.map((name) => `${name} is left out, since only the playground serves its package`);
  }

  #running(): Config {
    const { config, entries, yard, baseFolder, standAlone = (entry) => entry } = this.parts;
    const { sections } = anchorPaths(config, baseFolder);
    const choices = pluginChoices(sections.plugins, yard, this.promotions);
    return {
      ...config,
      extensions: entries.running().flatMap((entry) => standAlone(entry) ?? []),
      invalid: config.invalid.filter(({ name }) => entries.isUnread(name)),
      sections: {
        ...sections,
        ...(yard.plugins && { plugins: { ...Object(sections.plugins), ...choices } }),
      },
    };
  }

  /** A file does not pass through the page, so it keeps the values that are no secrets. */
  #fileReader(isStored: boolean): Reader {
    const { yard, secretStore } = this.parts;
    return {
      redact: (data) => yard.manager.redact(data, { wordsOf: false }),
      running: yard.secrets,
      target: isStored ? secretStore : undefined,
    };
  }

  async #store({ variables }: Exported): Promise<void> {
    for (const [name, value] of variables) await this.parts.secretStore.set(name, value);
  }
}
