import {
  type CallOptions,
  type CommonConfig,
  ExtensionManager,
  type JsonObject,
  type ListedTool,
  type ListOptions,
  type ToolResult,
} from '@toolyard/core';
import { sleep, withTimeout } from '@toolyard/core/timing';
import { check, outcomeOf } from './checks.js';
import type { ContractSubject } from './subject.js';

const POLL_MS = 10;

/** What the author has said of the transport. */
export interface Traits {
  progress: boolean;
  connectionless: boolean;
  /** The fields that send `${caller:TOKEN}`. */
  credentials: JsonObject | undefined;
}

/** One case's manager, with the subject's tools by original name and a bound on every wait. */
export class Trial {
  readonly manager: ExtensionManager;
  readonly #names = new Map<string, string>();

  constructor(
    readonly subject: ContractSubject,
    readonly timeoutMs: number,
    readonly traits: Traits,
  ) {
    this.manager = new ExtensionManager({ ...subject.options, transports: [subject.transport] });
  }

  /** Adds the extension with these fields as well, and waits for the instance that serves `asker`. */
  async start(
    fields: Partial<CommonConfig> & JsonObject = {},
    asker: ListOptions = {},
  ): Promise<void> {
    const config = { ...this.subject.config, ...fields };
    await this.within(this.manager.addExtension(config), 'the extension to start');
    await this.tools(asker);
    if (!fields.per) return;
    // A list does not wait for a slow instance, nor tell of one that has failed.
    await this.until(async () => {
      const [status] = this.manager.status(asker);
      check(status?.state !== 'failed', `An instance should start. ${status?.error?.message}`);
      return (await this.tools(asker)).length > 0;
    }, 'an instance to start');
  }

  async tools(asker?: ListOptions): Promise<readonly ListedTool[]> {
    const tools = await this.within(this.manager.listTools(asker), 'the list of tools');
    for (const tool of tools) this.#names.set(tool.originalName, tool.name);
    return tools;
  }

  publicName(tool: string): string {
    const name = this.#names.get(tool);
    check(name, `The extension should offer the tool "${tool}", as contractTools() does.`);
    return name;
  }

  call(tool: string, args: JsonObject = {}, options?: CallOptions): Promise<ToolResult> {
    const result = this.manager.callTool(this.publicName(tool), args, options);
    return this.within(result, `the answer of "${tool}"`);
  }

  async text(tool: string, args?: JsonObject, options?: CallOptions): Promise<string | undefined> {
    return (await this.call(tool, args, options)).content[0]?.text;
  }

  /** Calls `wait` for the `nth` time, and resolves once that is running at the far end. */
  async beginWait(options: CallOptions = {}, nth = 1): Promise<{ outcome: Promise<unknown> }> {
    let running = false;
    const onProgress = () => {
      running = true;
    };
    const name = this.publicName('wait');
    const outcome = outcomeOf(this.manager.callTool(name, {}, { ...options, onProgress }));
    const { caller, session } = options;
    await this.until(
      async () => running || (await this.hasBegun(nth, { caller, session })),
      this.signOfWait,
    );
    return { outcome };
  }

  /** Asks the far end whether so many waits have begun, if the transport has no progress to show it. */
  async hasBegun(count: number, asker?: ListOptions): Promise<boolean> {
    return this.#isCounted && Number(await this.text('begun', {}, asker)) >= count;
  }

  /** What shows that a wait has begun, in words. */
  get signOfWait(): string {
    return this.#isCounted
      ? '"begun" to count the call of "wait"'
      : 'the progress that "wait" reports. A transport that has none skips the case "progress", and its server offers "begun"';
  }

  within<Value>(promise: Promise<Value>, what: string): Promise<Value> {
    return withTimeout(this.timeoutMs, () => promise, { error: () => this.#tooLate(what) });
  }

  async until(condition: () => boolean | Promise<boolean>, what: string): Promise<void> {
    const deadline = performance.now() + this.timeoutMs;
    while (!(await condition())) {
      if (performance.now() > deadline) throw this.#tooLate(what);
      await sleep(POLL_MS);
    }
  }

  /** A server that has no `begun` may still report progress, although its case is skipped. */
  get #isCounted(): boolean {
    return !this.traits.progress && this.#names.has('begun');
  }

  #tooLate(what: string): Error {
    return new Error(`Waited ${this.timeoutMs} ms in vain for ${what}.`);
  }
}
