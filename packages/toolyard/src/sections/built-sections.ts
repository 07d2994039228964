import { isDeepStrictEqual } from 'node:util';
import type { Config } from '@toolyard/config';
import type { BuiltSection } from '@toolyard/sdk/sections';
import { readSection } from './read-section.js';
import {
  type Context,
  type HostOptions,
  ROWS,
  type Row,
  type SectionName,
  type SectionOf,
} from './table.js';

type Built<Name extends SectionName> = Awaited<ReturnType<SectionOf<Name>['build']>>;

interface Entry {
  row: Row;
  /** What was written in the config. */
  raw: unknown;
  inputs: object | undefined;
  built: BuiltSection;
}

/** What was built from the sections of one config. */
export class BuiltSections {
  readonly #entries = new Map<string, Entry>();

  /**
   * Builds the sections that differ from those in `running`, and takes over the others. What runs is
   * not changed. If one fails, those that were built before it are closed again.
   */
  static async build(
    config: Config,
    options: HostOptions,
    context: Context,
    running = new BuiltSections(),
  ): Promise<BuiltSections> {
    const next = new BuiltSections();
    const isReload = running.#entries.size > 0;
    try {
      for (const [name, row] of ROWS) {
        const written = readSection(config, name);
        const wanted = row.wanted?.(written, options, context) ?? written !== undefined;
        const raw = wanted ? written : undefined;
        const before = running.#entries.get(name);
        if (!wanted && !before) continue;
        const inputs = row.inputs?.(config, context);
        if (before && isDeepStrictEqual([raw, inputs], [before.raw, before.inputs])) {
          next.#entries.set(name, before);
          continue;
        }
        const section = await row.load();
        const settings = section.parse(raw);
        if (row.fixed && isReload) {
          if (before) next.#entries.set(name, before);
          continue;
        }
        const store = next.get('store')?.store ?? context.store;
        const rollouts = next.get('policy')?.rollouts;
        const given = { ...context, ...inputs, store, rollouts };
        const built = await section.build(settings, given, before?.built);
        next.#entries.set(name, { row, raw, inputs, built });
      }
      return next;
    } catch (error) {
      await next.close(running);
      throw error;
    }
  }

  get<Name extends SectionName>(name: Name): Built<Name> | undefined {
    // Each entry was built by the statement in the row of its name.
    return this.#entries.get(name)?.built as Built<Name> | undefined;
  }

  /** A section that every config has, written or not. */
  require<Name extends SectionName>(name: Name): Built<Name> {
    const built = this.get(name);
    if (!built) throw new Error(`The table did not build the section ${name}.`);
    return built;
  }

  /** In the table's order, those whose parts go before the host's own, or after them. */
  placed(side: 'outer' | 'inner'): BuiltSection[] {
    const entries = [...this.#entries.values()];
    return entries
      .filter(({ row }) => (row.outer ? 'outer' : 'inner') === side)
      .map(({ built }) => built);
  }

  /** The builds that are not shared with `other`. */
  except(other?: BuiltSections): BuiltSection[] {
    const entries = [...this.#entries].filter(
      ([name, entry]) => !other || other.#entries.get(name) !== entry,
    );
    return entries.map(([, { built }]) => built);
  }

  /** Closes every build, but for those that are shared with `kept`. */
  async close(kept?: BuiltSections): Promise<void> {
    await Promise.all(this.except(kept).map(async (built) => built.close?.()));
  }
}
