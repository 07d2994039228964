import {
  type Attachment,
  extensionKey,
  type ListedTool,
  publicName,
  type ToolCall,
} from '@toolyard/core';
import type { Spec } from './rollout-spec.js';

/** Pairs the tools on the two sides of a rollout. */
export class Twins {
  #version = -1;
  #byName: ReadonlyMap<string, ListedTool> = new Map();
  #byOrigin = new Map<string, ListedTool>();

  constructor(private readonly attachment: Attachment) {}

  /** A tool that is not known gets the name it would have, since its extension may yet start. */
  candidateFor(spec: Spec, call: ToolCall) {
    const { originalName } = call.tool;
    const own = call.owner && this.attachment.knownTools(call);
    if (!own) this.#update();
    if (spec.between === 'tools') {
      return { name: spec.candidate, tool: (own ?? this.#byName).get(spec.candidate) };
    }
    const tool = (own ? byOrigin(own) : this.#byOrigin).get(originOf(spec.candidate, originalName));
    return { name: tool?.name ?? publicName(spec.candidate, originalName), tool };
  }

  /** The names of the candidate's tools that no listed tool of the stable side leads to. */
  unpaired(spec: Spec): string[] {
    this.#update();
    const stopped = this.attachment.manager.status().filter(({ state }) => state === 'stopped');
    const offered = (tool: ListedTool | undefined) =>
      tool !== undefined && !stopped.some(({ name }) => name === tool.extension);
    if (spec.between === 'tools') {
      return offered(this.#byName.get(spec.stable)) ? [] : [spec.candidate];
    }
    return [...this.#byName.values()]
      .filter(({ extension }) => extensionKey(extension) === extensionKey(spec.candidate))
      .filter((tool) => !offered(this.#byOrigin.get(originOf(spec.stable, tool.originalName))))
      .map(({ name }) => name);
  }

  #update(): void {
    if (this.#version === this.attachment.manager.toolsVersion) return;
    this.#version = this.attachment.manager.toolsVersion;
    this.#byName = this.attachment.knownTools();
    this.#byOrigin = byOrigin(this.#byName);
  }
}

function byOrigin(tools: ReadonlyMap<string, ListedTool>): Map<string, ListedTool> {
  return new Map([...tools.values()].map((t) => [originOf(t.extension, t.originalName), t]));
}

function originOf(extension: string, originalName: string): string {
  return `${extensionKey(extension)}\n${originalName}`;
}
