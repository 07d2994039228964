import type { Attachment, ListContext, ListedTool } from '@toolyard/core';
import { canonical, definitionOf, versionsAmong } from './definition.js';
import { describeChange, fingerprintOf, type PendingChange } from './pending-change.js';
import {
  INDEX_KEY,
  type Pin,
  type PinSheet,
  readIndex,
  readSheet,
  type Sighting,
  sheetKey,
  withSightings,
} from './pin-sheet.js';
import { unapproved, withVariants } from './variants.js';

/** How often the store is read for others' approvals, while a tool is withheld. */
const WATCH_MS = 1000;

/** The approved definitions of one manager's tools, kept in its store. */
export class Pins {
  readonly #attachment: Attachment;
  readonly #trustsFirstList: () => boolean;
  /** For each extension with a withheld tool, what was approved when that was decided. */
  readonly #watched = new Map<string, string>();
  #timer: NodeJS.Timeout | undefined;
  #closed = false;

  constructor(attachment: Attachment, trustsFirstList: () => boolean) {
    this.#attachment = attachment;
    this.#trustsFirstList = trustsFirstList;
    attachment.defer(() => {
      this.#closed = true;
      clearTimeout(this.#timer);
    });
  }

  /** By original name, why each tool of the extension that is not as approved is withheld. */
  async withheld(
    tools: readonly ListedTool[],
    { extension, perInstance = false }: ListContext,
  ): Promise<Map<string, string>> {
    const { manager } = this.#attachment;
    // A view may hold only some of the tools, and the first list is trusted as a whole.
    const known = perInstance
      ? []
      : [...this.#attachment.knownTools().values()].filter((it) => it.extension === extension);
    // The manager neither shows nor calls a tool that is unavailable, so there is nothing to approve.
    const usable = [...known, ...tools].filter((tool) => !tool._meta?.['toolyard/unavailable']);
    const all = new Map(usable.map((tool) => [tool.originalName, tool]));
    const current = await this.#load(extension);
    const listed = [...all.values()].map((tool) => ({
      originalName: tool.originalName,
      name: tool.name,
      definition: definitionOf(tool),
    }));
    // A caller may choose a piece of a definition as its credential, and must not change that for all.
    const unknown = new Set(perInstance && current ? unapproved(current, listed) : listed);
    const how = { wordsOf: extension, callers: perInstance };
    const seen = listed.map((one) =>
      unknown.has(one) ? { ...one, definition: manager.redact(one.definition, how) } : one,
    );
    const sheet = await this.#record(extension, current, seen, perInstance, versionsAmong(usable));
    const held = perInstance
      ? unapproved(sheet, seen)
      : sheet.tools.filter((pin) => pin.pending && all.has(pin.originalName));
    if (held.length > 0) this.#watch(extension, sheet);
    else if (!perInstance) this.#unwatch(extension, sheet);
    return new Map(
      held.map(({ originalName, name }) => [
        originalName,
        `"${name}" is withheld: ${pinOf(sheet, originalName)?.approved ? 'its definition has changed since it was approved' : 'it has not been approved yet'}. Review it with \`toolyard approve\`.`,
      ]),
    );
  }

  /** Every change that any manager with this store has withheld. */
  async pending(): Promise<PendingChange[]> {
    const changes: PendingChange[] = [];
    for (const extension of readIndex(await this.#attachment.store.get(INDEX_KEY)).sort()) {
      const sheet = await this.#load(extension);
      for (const pin of sheet?.tools ?? []) {
        if (pin.pending) changes.push(await describeChange(extension, pin, pin.pending));
      }
      for (const { originalName, name, definition, approved } of sheet?.variants ?? []) {
        const pin = { ...pinOf(sheet, originalName), originalName, name };
        if (!approved) changes.push(await describeChange(extension, pin, definition));
      }
    }
    return changes;
  }

  /** Approves those of the changes that are still pending as they were shown. */
  async approve(changes: readonly PendingChange[]): Promise<PendingChange[]> {
    const done: PendingChange[] = [];
    for (const extension of new Set(changes.map((change) => change.extension))) {
      let matched: PendingChange[] = [];
      await this.#attachment.store.update(sheetKey(extension), (stored) => {
        const sheet = readSheet(stored, extension);
        matched = changes.filter((it) => it.extension === extension && approveIn(sheet, it));
        return sheet;
      });
      done.push(...matched);
    }
    if (done.length === 0) return done;
    this.#watched.clear();
    this.#attachment.rulesChanged();
    return done;
  }

  async #load(extension: string): Promise<PinSheet | undefined> {
    return readSheet(await this.#attachment.store.get(sheetKey(extension)), extension);
  }

  async #record(
    extension: string,
    current: PinSheet | undefined,
    seen: readonly Sighting[],
    perInstance: boolean,
    versions: ReadonlyMap<string, string>,
  ): Promise<PinSheet> {
    const { store } = this.#attachment;
    const next = (stored: PinSheet | undefined): PinSheet => {
      const sheet = stored ?? { version: 1, extension, tools: [] };
      const trusted = !stored && this.#trustsFirstList();
      return perInstance && !trusted
        ? withVariants(sheet, seen)
        : withSightings(sheet, seen, trusted, versions);
    };
    if (current && canonical(next(current)) === canonical(current)) return current;
    await store.update(INDEX_KEY, (stored) => {
      const others = readIndex(stored).filter((it) => sheetKey(it) !== sheetKey(extension));
      return { version: 1, extensions: [...others, extension] };
    });
    return store.update(sheetKey(extension), (stored) => next(readSheet(stored, extension)));
  }

  /** The earliest state stays, since other callers' lists were made from it. */
  #watch(extension: string, sheet: PinSheet): void {
    if (!this.#watched.has(extension)) this.#watched.set(extension, approvedOf(sheet));
    this.#schedule();
  }

  /** After an approval, the next look still has to renew those lists. */
  #unwatch(extension: string, sheet: PinSheet): void {
    const approved = this.#watched.get(extension);
    if (approved && approved === approvedOf(sheet)) this.#watched.delete(extension);
  }

  #schedule(): void {
    if (this.#closed || this.#timer || this.#watched.size === 0) return;
    this.#timer = setTimeout(() => void this.#look(), WATCH_MS).unref();
  }

  async #look(): Promise<void> {
    for (const [extension, approved] of [...this.#watched]) {
      // While the store fails the tools stay withheld, and the next look tries again.
      const now = await this.#load(extension).then(approvedOf, () => approved);
      if (now === approved || this.#closed) continue;
      this.#watched.delete(extension);
      this.#attachment.rulesChanged();
    }
    this.#timer = undefined;
    this.#schedule();
  }
}

function approvedOf(sheet: PinSheet | undefined): string {
  const variants = sheet?.variants?.filter(({ approved }) => approved).length;
  return canonical([sheet?.tools.map((pin) => pin.approved), variants || 0]);
}

function pinOf(sheet: PinSheet | undefined, originalName: string): Pin | undefined {
  return sheet?.tools.find((pin) => pin.originalName === originalName);
}

/** Approves a change in the sheet, and says whether it was still pending as it was shown. */
function approveIn(
  sheet: PinSheet | undefined,
  { originalName, fingerprint }: PendingChange,
): boolean {
  const pin = pinOf(sheet, originalName);
  if (pin?.pending && fingerprintOf(pin.pending) === fingerprint) {
    pin.approved = pin.pending;
    delete pin.pending;
    return true;
  }
  const variant = sheet?.variants?.find(
    (it) =>
      !it.approved &&
      it.originalName === originalName &&
      fingerprintOf(it.definition) === fingerprint,
  );
  if (variant) variant.approved = true;
  return variant !== undefined;
}
