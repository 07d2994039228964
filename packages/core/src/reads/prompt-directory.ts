import type { Requests } from '../calls/requests.js';
import type { Caller, RequestOptions } from '../contract/call.js';
import type { Completion, CompletionRequest, Prompt, PromptResult } from '../contract/extension.js';
import type { EventHub } from '../event-hub.js';
import type { Registry } from '../lifecycle/registry.js';
import type { Supervisor } from '../lifecycle/supervisor.js';
import { NameTable } from '../naming/name-table.js';
import { didYouMean, nearNames } from '../naming/near-names.js';
import { ToolyardError } from '../toolyard-error.js';
import type { ListOptions, Readers } from './readers.js';
import type { ReadOptions, ResourceDirectory } from './resource-directory.js';

/** A prompt under its public name, which is made as a tool's is. */
export type ListedPrompt = Prompt & { extension: string; originalName: string };

interface Parts {
  registry: Registry;
  readers: Readers;
  requests: Requests;
  resources: ResourceDirectory;
  events: EventHub;
}

/** The prompts of all extensions, and completions for their arguments and for templates. */
export class PromptDirectory {
  readonly #parts: Parts;
  /** The last list, kept only to route by. */
  #prompts: ListedPrompt[] = [];

  constructor(parts: Parts) {
    this.#parts = parts;
  }

  forget(): void {
    this.#prompts = [];
  }

  async list({ caller }: ListOptions): Promise<ListedPrompt[]> {
    return this.#parts.readers.allowed(
      await this.#fetch(),
      'prompt',
      ({ originalName }) => originalName,
      caller,
    );
  }

  get(name: string, args: Record<string, string>, options: RequestOptions): Promise<PromptResult> {
    const { requests, readers } = this.#parts;
    return requests.run(name, options, async (request) => {
      const { owner, originalName } = await this.#find(name, options.caller);
      const connection = await readers.connected(owner);
      return connection.send(request, options.meta, ({ prompts }, call) => {
        if (!prompts)
          throw new ToolyardError('NOT_FOUND', `Extension "${owner.name}" has no prompts.`);
        return prompts.get(originalName, args, call);
      });
    });
  }

  complete(asked: CompletionRequest, options: ReadOptions): Promise<Completion> {
    const { requests, readers, resources } = this.#parts;
    const { ref } = asked;
    return requests.run(
      ref.type === 'ref/prompt' ? ref.name : ref.uri,
      options,
      async (request) => {
        const { owner, routed } =
          ref.type === 'ref/prompt'
            ? await this.#find(ref.name, options.caller).then(({ owner, originalName }) => ({
                owner,
                routed: { ...ref, name: originalName },
              }))
            : { owner: await resources.ownerOf(ref.uri, options), routed: ref };
        const connection = await readers.connected(owner);
        return connection.send(
          request,
          options.meta,
          async (extension, call) =>
            (await extension.complete?.({ ...asked, ref: routed }, call)) ?? { values: [] },
        );
      },
    );
  }

  async #fetch(): Promise<ListedPrompt[]> {
    const { readers, registry, events } = this.#parts;
    const lists = await readers.gather('hasPrompts', ({ prompts }, signal) =>
      prompts?.list({ signal }),
    );
    const names = new NameTable([...registry.supervisors.keys()], (message, extension) =>
      events.warn(message, extension),
    );
    const listed = lists.flatMap(({ owner, items }) =>
      items.flatMap((prompt) => {
        if (typeof prompt?.name !== 'string') return [];
        const name = names.claim(owner, prompt.name, owner.unprefixed);
        return name === undefined
          ? []
          : [{ ...prompt, name, extension: owner.name, originalName: prompt.name }];
      }),
    );
    this.#prompts = listed;
    return listed;
  }

  async #find(
    name: string,
    caller: Caller | undefined,
  ): Promise<{ owner: Supervisor; originalName: string }> {
    const { readers, registry } = this.#parts;
    const named = (prompt: ListedPrompt): boolean => prompt.name === name;
    const prompt = this.#prompts.find(named) ?? (await this.#fetch()).find(named);
    if (!prompt) {
      const visible = await readers.allowed(
        this.#prompts,
        'prompt',
        ({ originalName }) => originalName,
        caller,
      );
      throw new ToolyardError(
        'NOT_FOUND',
        `There is no prompt "${name}".${didYouMean(
          nearNames(
            name,
            visible.map((other) => other.name),
          ),
        )}`,
      );
    }
    const { extension, originalName } = prompt;
    await readers.guard({ kind: 'prompt', extension, name: originalName, caller });
    return { owner: registry.get(extension), originalName };
  }
}
