import { type ListedTool, ToolyardError } from '@toolyard/core';
import type { Embedder, Vector } from './embedder.js';
import { notForText, passageOf } from './tool-text.js';

/** The cosines between a query and what a tool is, and is not, for. */
export interface Closeness {
  purpose: number;
  notFor: number;
}

interface Vectors {
  purpose: Vector;
  notFor: Vector | undefined;
}

/** Keeps the vectors of each tool for as long as the tool is unchanged. */
export class SemanticIndex {
  readonly #embedder: Embedder;
  readonly #vectors = new WeakMap<ListedTool, Vectors>();
  readonly #underWay = new WeakMap<ListedTool, Promise<void>>();

  constructor(embedder: Embedder) {
    this.#embedder = embedder;
  }

  /** How close each tool is to the query, in the order of `tools`. */
  async compare(query: string, tools: readonly ListedTool[]): Promise<Closeness[]> {
    await this.#cover(tools);
    const [asked] = await this.#embed([query], 'query');
    return tools.map((tool) => {
      const vectors = this.#vectors.get(tool);
      return { purpose: cosine(asked, vectors?.purpose), notFor: cosine(asked, vectors?.notFor) };
    });
  }

  async #cover(tools: readonly ListedTool[]): Promise<void> {
    const lacking = tools.filter((tool) => !this.#vectors.has(tool));
    const fresh = lacking.filter((tool) => !this.#underWay.has(tool));
    if (fresh.length > 0) {
      const work = this.#add(fresh).finally(() => {
        for (const tool of fresh) this.#underWay.delete(tool);
      });
      for (const tool of fresh) this.#underWay.set(tool, work);
    }
    await Promise.all(new Set(lacking.map((tool) => this.#underWay.get(tool))));
  }

  async #add(tools: readonly ListedTool[]): Promise<void> {
    const texts = [...new Set([...tools.map(passageOf), ...tools.map(notForText)])].filter(Boolean);
    const vectors = await this.#embed(texts, 'tool');
    const byText = new Map(texts.map((text, index) => [text, vectors[index]]));
    for (const tool of tools) {
      const purpose = byText.get(passageOf(tool)) ?? [];
      this.#vectors.set(tool, { purpose, notFor: byText.get(notForText(tool)) });
    }
  }

  async #embed(texts: readonly string[], kind: 'query' | 'tool'): Promise<readonly Vector[]> {
    const vectors = await this.#embedder.embed(texts, kind);
    if (vectors.length === texts.length) return vectors;
    throw new ToolyardError(
      'PROTOCOL',
      `The embedder gave ${vectors.length} vectors for ${texts.length} texts. It must give one each.`,
    );
  }
}

function cosine(a: Vector | undefined, b: Vector | undefined): number {
  if (!a || !b) return 0;
  let product = 0;
  let squaresA = 0;
  let squaresB = 0;
  for (let i = 0; i < a.length; i++) {
    const x = a[i] ?? 0;
    const y = b[i] ?? 0;
    product += x * y;
    squaresA += x * x;
    squaresB += y * y;
  }
  return product / Math.sqrt(squaresA * squaresB) || 0;
}
