import { randomUUID } from 'node:crypto';
import { ToolyardError } from '@toolyard/core/errors';
import { digestOf, realPathOf } from '../cli/config-name.js';
import { hasIdenticalAncestor } from './identical-ancestor.js';

/** Wrappers such as `npx` and `sh -c` pass it on. */
const VARIABLE = 'TOOLYARD_STARTED_BY';

/** The Toolyard processes that led to this one: each one's config file, entry and id. */
export class Lineage {
  /** Tells this run from every other. */
  readonly id = digest(randomUUID());
  readonly #path: string | undefined;
  readonly #file: string;
  /** Each is `file.entry.id`, the nearest last. */
  readonly #steps = process.env[VARIABLE]?.split(' ').filter(Boolean) ?? [];

  /** `path` is the config's, if it is a file. */
  constructor(path: string | undefined) {
    this.#path = path;
    this.#file = path ? digest(realPathOf(path)) : this.id;
  }

  /** The variables for the process of one of this config's entries. */
  variablesFor(entry: string): Record<string, string> {
    return { [VARIABLE]: [...this.#steps, `${this.#file}.${digest(entry)}.${this.id}`].join(' ') };
  }

  /** Whether this entry of this config is what started this process. */
  cameThrough(entry: string): boolean {
    return this.#steps.some((step) => step.startsWith(`${this.#file}.${digest(entry)}.`));
  }

  /** Whether that is the id of this run, or of one that led to it. */
  includes(id: string): boolean {
    return id === this.id || this.#steps.some((step) => step.endsWith(`.${id}`));
  }

  /** Throws if this process was started by the config that it is about to serve. */
  refuseLoop(): void {
    const known = this.#steps.some((step) => step.startsWith(`${this.#file}.`));
    // A wrapper may have cleared the environment.
    if (!known && (this.#steps.length > 0 || !hasIdenticalAncestor())) return;
    const starter = this.#steps.at(-1)?.split('.')[0] ?? this.#file;
    throw new ToolyardError(
      'CONFIG_INVALID',
      `An entry of ${this.#path} started this gateway, which would start it again. Remove that entry, or have it serve another file. ${markOf(starter)}`,
    );
  }

  /** Whether a start failed with the refusal above, addressed to this config. */
  isRefusal(error: unknown): boolean {
    return error instanceof Error && error.message.includes(markOf(this.#file));
  }
}

function markOf(file: string): string {
  return `(loop ${file})`;
}

function digest(text: string): string {
  return digestOf(text, 12);
}
