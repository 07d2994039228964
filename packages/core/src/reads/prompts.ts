import type { Caller, Prompt, PromptResult, RequestOptions } from '../contract/index.js';
import type { Core } from '../core.js';
import type { Instance } from '../lifecycle/instance.js';
import { NameTable } from '../naming/name-table.js';
import { didYouMean, nearNames } from '../naming/near-names.js';
import { ToolyardError } from '../toolyard-error.js';
import { lacks, listFromAll, readFrom, refreshIfExpired } from './read.js';
import { allowed, guardRead } from './read-guards.js';

/** A prompt under its public name, which is made as a tool's is. */
export type ListedPrompt = Prompt & { extension: string; originalName: string };

/** The prompts of all extensions, and which extension a name belongs to. */
export class PromptDirectory {
  /** The last list, kept only to route by, and only until something changes. */
  #prompts: ListedPrompt[] = [];

  constructor(private readonly core: Core) {
    const forget = (): void => {
      this.#prompts = [];
    };
    core.services.events.on('status', forget);
    core.services.events.on('prompts', forget);
  }

  async list(caller: Caller | undefined): Promise<ListedPrompt[]> {
    return this.#allowed(await this.#fetch(), caller);
  }

  get(name: string, args: Record<string, string>, options: RequestOptions): Promise<PromptResult> {
    const find = () => this.find(name, options.caller);
    return readFrom(this.core, name, options, find, async ({ prompts }, call, found) => {
      const extension = found.owner.name;
      if (!prompts) lacks(extension, 'has no prompts');
      const result = await prompts.get(found.originalName, args, call);
      this.core.links.note(
        result?.messages?.flatMap?.((one) => one?.content),
        extension,
        call,
      );
      return result;
    });
  }

  /** The owner of a public name, once the guards have let the caller have the prompt. */
  async find(name: string, caller?: Caller): Promise<{ owner: Instance; originalName: string }> {
    await refreshIfExpired(this.core, 'prompts', () => this.#fetch());
    const named = (prompt: ListedPrompt): boolean => prompt.name === name;
    const prompt = this.#prompts.find(named) ?? (await this.#fetch()).find(named);
    if (!prompt) {
      const visible = (await this.#allowed(this.#prompts, caller)).map((other) => other.name);
      const hint = didYouMean(nearNames(name, visible));
      throw new ToolyardError('NOT_FOUND', `There is no prompt "${name}".${hint}`);
    }
    const { extension, originalName } = prompt;
    await guardRead(this.core, { kind: 'prompt', extension, name: originalName, caller });
    return { owner: this.core.registry.supervisor(extension).instance, originalName };
  }

  async #fetch(): Promise<ListedPrompt[]> {
    const { core } = this;
    core.services.expiredLists.delete('prompts');
    const all = await listFromAll(core, 'hasPrompts', (one, signal) =>
      one.prompts?.list({ signal }),
    );
    const names = new NameTable(core.registry.instances(), core.services.events);
    this.#prompts = all.flatMap(({ owner, item }) => {
      const bare = owner.list.listing?.unprefixed ?? false;
      const name = typeof item?.name === 'string' && names.claim(owner, item.name, bare);
      return name ? [{ ...item, name, extension: owner.name, originalName: item.name }] : [];
    });
    return this.#prompts;
  }

  #allowed(prompts: ListedPrompt[], caller: Caller | undefined): Promise<ListedPrompt[]> {
    return allowed(this.core, prompts, { kind: 'prompt', caller }, (one) => one.originalName);
  }
}
