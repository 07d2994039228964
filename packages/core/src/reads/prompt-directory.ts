import type { Caller, RequestOptions } from '../contract/call.js';
import type { Completion, CompletionRequest, Prompt, PromptResult } from '../contract/extension.js';
import type { EventHub } from '../event-hub.js';
import type { Instance } from '../lifecycle/instance.js';
import type { Registry } from '../lifecycle/registry.js';
import { NameTable } from '../naming/name-table.js';
import { didYouMean, nearNames } from '../naming/near-names.js';
import { ToolyardError } from '../toolyard-error.js';
import type { Reader } from './reader.js';
import type { ReadOptions, ResourceDirectory } from './resource-directory.js';

/** A prompt under its public name, which is made as a tool's is. */
export type ListedPrompt = Prompt & { extension: string; originalName: string };

/** The prompts of all extensions, and completions for their arguments and for templates. */
export class PromptDirectory {
  readonly #registry: Registry;
  readonly #reader: Reader;
  readonly #resources: ResourceDirectory;
  readonly #events: EventHub;
  /** The last list, kept only to route by, and only until something changes. */
  #prompts: ListedPrompt[] = [];

  constructor(registry: Registry, reader: Reader, resources: ResourceDirectory, events: EventHub) {
    this.#registry = registry;
    this.#reader = reader;
    this.#resources = resources;
    this.#events = events;
    for (const event of ['prompts', 'status'] as const) {
      events.on(event, () => {
        this.#prompts = [];
      });
    }
  }

  async list(caller: Caller | undefined): Promise<ListedPrompt[]> {
    return this.#allowed(await this.#fetch(), caller);
  }

  get(name: string, args: Record<string, string>, options: RequestOptions): Promise<PromptResult> {
    return this.#reader.read(name, options, async () => {
      const { owner, originalName } = await this.#find(name, options.caller);
      return {
        owner,
        read({ prompts }, call) {
          if (prompts) return prompts.get(originalName, args, call);
          throw new ToolyardError('NOT_FOUND', `Extension "${owner.name}" has no prompts.`);
        },
      };
    });
  }

  complete(asked: CompletionRequest, options: ReadOptions): Promise<Completion> {
    const { ref } = asked;
    const subject = ref.type === 'ref/prompt' ? ref.name : ref.uri;
    return this.#reader.read(subject, options, async () => {
      const prompt = ref.type === 'ref/prompt' && (await this.#find(subject, options.caller));
      const routed = prompt ? { ...ref, name: prompt.originalName } : ref;
      return {
        owner: prompt ? prompt.owner : await this.#resources.ownerOf(subject, options),
        read: async (extension, call) =>
          (await extension.complete?.({ ...asked, ref: routed }, call)) ?? { values: [] },
      };
    });
  }

  async #fetch(): Promise<ListedPrompt[]> {
    const lists = await this.#reader.gather('hasPrompts', ({ prompts }, signal) =>
      prompts?.list({ signal }),
    );
    const names = new NameTable(this.#registry.instances(), (message, extension) =>
      this.#events.warn(message, extension),
    );
    const listed = lists.flatMap(({ owner, items }) =>
      items.flatMap((prompt) => {
        if (typeof prompt?.name !== 'string') return [];
        const name = names.claim(owner, prompt.name, owner.list.listing?.unprefixed ?? false);
        return name ? [{ ...prompt, name, extension: owner.name, originalName: prompt.name }] : [];
      }),
    );
    this.#prompts = listed;
    return listed;
  }

  #allowed(prompts: ListedPrompt[], caller: Caller | undefined): Promise<ListedPrompt[]> {
    return this.#reader.allowed(prompts, 'prompt', ({ originalName }) => originalName, caller);
  }

  async #find(name: string, caller?: Caller): Promise<{ owner: Instance; originalName: string }> {
    const named = (prompt: ListedPrompt): boolean => prompt.name === name;
    const prompt = this.#prompts.find(named) ?? (await this.#fetch()).find(named);
    if (!prompt) {
      const visible = (await this.#allowed(this.#prompts, caller)).map((other) => other.name);
      const hint = didYouMean(nearNames(name, visible));
      throw new ToolyardError('NOT_FOUND', `There is no prompt "${name}".${hint}`);
    }
    const { extension, originalName } = prompt;
    await this.#reader.guard({ kind: 'prompt', extension, name: originalName, caller });
    return { owner: this.#registry.supervisor(extension).instance, originalName };
  }
}
