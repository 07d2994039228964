import type { Caller, Prompt, PromptResult, RequestOptions } from '../contract/index.js';
import type { Core } from '../core.js';
import type { Audience } from '../lifecycle/audience.js';
import type { Instance } from '../lifecycle/instance.js';
import { NameTable } from '../naming/name-table.js';
import { didYouMean, nearNames } from '../naming/near-names.js';
import { ToolyardError } from '../toolyard-error.js';
import { ItemLists, type Listed } from './item-lists.js';
import { lacks, readFrom } from './read.js';
import { allowed, guardRead } from './read-guards.js';

/** A prompt under its public name, which is made as a tool's is. */
export type ListedPrompt = Prompt & { extension: string; originalName: string };

/** The prompts of all extensions, and which extension a name belongs to. */
export class PromptDirectory {
  readonly #lists: ItemLists<Prompt>;

  constructor(private readonly core: Core) {
    this.#lists = new ItemLists(core.services, 'prompts', ({ prompts }, signal) =>
      prompts?.list({ signal }),
    );
  }

  async list(audience: Audience): Promise<ListedPrompt[]> {
    return this.#allowed(await this.#fetch(audience), audience.caller);
  }

  get(name: string, args: Record<string, string>, options: RequestOptions): Promise<PromptResult> {
    const find = (audience: Audience) => this.find(name, audience);
    return readFrom(this.core, name, options, find, async ({ prompts }, call, found) => {
      const extension = found.instance.name;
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

  /** The instance that has a public name, once the guards have let the caller have the prompt. */
  async find(
    name: string,
    audience: Audience,
  ): Promise<{ instance: Instance; originalName: string }> {
    const { caller } = audience;
    await this.#lists.refreshIfExpired(audience, () => this.#fetch(audience));
    const isWanted = (prompt: ListedPrompt): boolean => prompt.name === name;
    // Whatever is to be said about these names was said when they were fetched.
    let prompts = this.#named(this.#lists.last(audience), { warn: () => {} });
    if (!prompts.some(isWanted)) prompts = await this.#fetch(audience);
    const prompt = prompts.find(isWanted);
    if (!prompt) {
      const visible = (await this.#allowed(prompts, caller)).map((other) => other.name);
      const hint = didYouMean(nearNames(name, visible));
      throw new ToolyardError('NOT_FOUND', `There is no prompt "${name}".${hint}`);
    }
    const { extension, originalName } = prompt;
    await guardRead(this.core, { kind: 'prompt', extension, name: originalName, caller });
    return { instance: audience.named(extension), originalName };
  }

  async #fetch(audience: Audience): Promise<ListedPrompt[]> {
    this.#lists.markFresh(audience);
    return this.#named(await this.#lists.fetch(audience), this.core.services.events);
  }

  #named(
    all: Listed<Prompt>[],
    events: ConstructorParameters<typeof NameTable>[1],
  ): ListedPrompt[] {
    const names = new NameTable(this.core.registry.instances(), events);
    return all.flatMap(({ instance, item }) => {
      const bare = instance.list.listing?.unprefixed ?? false;
      const name = typeof item?.name === 'string' && names.claim(instance, item.name, bare);
      return name ? [{ ...item, name, extension: instance.name, originalName: item.name }] : [];
    });
  }

  #allowed(prompts: ListedPrompt[], caller: Caller | undefined): Promise<ListedPrompt[]> {
    return allowed(this.core, prompts, { kind: 'prompt', caller }, (one) => one.originalName);
  }
}
