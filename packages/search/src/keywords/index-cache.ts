import type { ListedTool } from '@toolyard/core';
import { isForModel } from '@toolyard/sdk';
import { type Document, documentOf } from './document.js';
import { KeywordIndex } from './keyword-index.js';
import { type Segment, segmentOf } from './segment.js';

/**
 * Gives the index of those tools of a list that a model may use. Lists and tools keep their identity
 * until they change, so all is keyed weakly by it: only what changed is redone, and what is gone is
 * collected.
 */
export class IndexCache {
  readonly #indexes = new WeakMap<readonly ListedTool[], KeywordIndex>();
  readonly #segmentsByFirstTool = new WeakMap<ListedTool, Segment>();
  readonly #documents = new WeakMap<ListedTool, Document>();

  of(tools: readonly ListedTool[]): KeywordIndex {
    let index = this.#indexes.get(tools);
    if (!index) {
      index = new KeywordIndex(
        byExtension(tools.filter(isForModel)).map((group) => this.#segment(group)),
      );
      this.#indexes.set(tools, index);
    }
    return index;
  }

  #segment(tools: Group): Segment {
    const known = this.#segmentsByFirstTool.get(tools[0]);
    if (known?.tools.length === tools.length && known.tools.every((tool, i) => tool === tools[i])) {
      return known;
    }
    const segment = segmentOf(
      tools,
      tools.map((tool) => this.#document(tool)),
    );
    this.#segmentsByFirstTool.set(tools[0], segment);
    return segment;
  }

  #document(tool: ListedTool): Document {
    const document = this.#documents.get(tool) ?? documentOf(tool);
    this.#documents.set(tool, document);
    return document;
  }
}

type Group = [ListedTool, ...ListedTool[]];

function byExtension(tools: readonly ListedTool[]): Group[] {
  const groups = new Map<string, Group>();
  for (const tool of tools) {
    const group = groups.get(tool.extension);
    if (group) group.push(tool);
    else groups.set(tool.extension, [tool]);
  }
  return [...groups.values()];
}
