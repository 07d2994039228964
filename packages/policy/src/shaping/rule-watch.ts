import { type Attachment, type ListedTool, messageOf, publicName } from '@toolyard/core';
import { didYouMean, type Shape } from './shape.js';
import type { Rule } from './shaping-schema.js';

const MOST_REMEMBERED = 20_000;

/** Compares the rules with the tools that turn up, and says once what does not fit. */
export class RuleWatch {
  readonly #rules: ReadonlyMap<string, Rule>;
  readonly #unmatched: Set<string>;
  /** The extension of each tool that was seen while a rule had none. */
  readonly #seen = new Map<string, string>();
  /** The first description that the server gave, of each tool whose description is replaced. */
  readonly #descriptions = new Map<string, string | undefined>();
  readonly #warned = new Set<string>();
  #attachment: Attachment | undefined;
  #checking = false;

  constructor(rules: ReadonlyMap<string, Rule>) {
    this.#rules = rules;
    this.#unmatched = new Set(rules.keys());
  }

  attach(attachment: Attachment): void {
    this.#attachment = attachment;
    attachment.defer(() => {
      this.#attachment = undefined;
    });
  }

  /** It waits a moment, since a listener may ask for the list that is just being made. */
  warn(message: string, extension?: string): void {
    if (this.#warned.has(message)) return;
    if (this.#warned.size >= MOST_REMEMBERED) this.#warned.clear();
    this.#warned.add(message);
    queueMicrotask(() => this.#attachment?.warn(message, extension));
  }

  saw(tool: ListedTool, shape: Shape | undefined): void {
    const { name, extension, description } = tool;
    for (const message of shape?.warnings ?? []) this.warn(message, extension);
    if (this.#rules.get(name)?.description) {
      if (!this.#descriptions.has(name)) this.#descriptions.set(name, description);
      if (this.#descriptions.get(name) !== description) {
        const message = `The server has changed its description of "${name}", which shaping replaces. Check that yours is still true.`;
        this.warn(message, extension);
      }
    }
    this.#unmatched.delete(name);
    if (this.#unmatched.size === 0) return;
    if (this.#seen.size < MOST_REMEMBERED) this.#seen.set(name, extension);
    if (this.#checking) return;
    this.#checking = true;
    this.#reportUnmatched().catch((error) =>
      this.warn(`The rules of shaping could not be checked: ${messageOf(error)}`),
    );
  }

  /** A rule is judged once every extension that could have its tool has listed. */
  async #reportUnmatched(): Promise<void> {
    await this.#attachment?.manager.ready();
    if (!this.#attachment) return;
    const tools = new Map(this.#seen);
    for (const { name, extension } of this.#attachment.knownTools().values())
      tools.set(name, extension);
    this.#checking = false;
    const listed = new Set(tools.values());
    const extensions = this.#attachment.manager.status().map(({ name }) => name);
    for (const key of this.#unmatched) {
      const owner = extensions.find((name) => key.startsWith(prefixOf(name)));
      const waitsFor = owner ? [owner] : key.includes('__') ? [] : extensions;
      if (!tools.has(key) && waitsFor.some((name) => !listed.has(name))) continue;
      this.#unmatched.delete(key);
      if (tools.has(key)) continue;
      this.warn(`shaping.${key} matches no tool.${didYouMean(key, tools.keys())}`, owner);
    }
    if (this.#unmatched.size === 0) this.#seen.clear();
  }
}

function prefixOf(extension: string): string {
  return `${publicName(extension, 'x').split('__')[0]}__`;
}
