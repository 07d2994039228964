import { type ListedTool, ToolyardError } from '@toolyard/core';
import type { Embedder } from './embedder.js';
import { passagesOf } from './tool-text.js';
import { dot, unit, weightedSum } from './vector-math.js';

/** How close a query is to what a tool is, and is not, for. About -1 to 1. */
export interface Closeness {
  purpose: number;
  notFor: number;
}

interface Vectors {
  purpose: Float32Array;
  notFor: Float32Array;
}

/** One list's vectors, with their centre and each one's distance from it. */
interface Space {
  centre: Float32Array;
  points: (Vectors & { distance: number })[];
}

const NAME_WEIGHT = 0.7;
// The centre of a few tools says little, so it is drawn towards zero as if this many more were there.
const CENTRE_DAMPING = 20;
const NOTHING = new Float32Array();

/** Keeps the vectors of each tool for as long as the tool is unchanged. */
export class SemanticIndex {
  readonly #embedder: Embedder;
  readonly #vectors = new WeakMap<ListedTool, Promise<Vectors>>();
  readonly #spaces = new WeakMap<readonly ListedTool[], Space>();

  constructor(embedder: Embedder) {
    this.#embedder = embedder;
  }

  /** Embeds the texts of a request. For one of them, the result says how close each of `tools` is. */
  async compare(
    texts: readonly string[],
    tools: readonly ListedTool[],
  ): Promise<(text: string) => Closeness[]> {
    const { centre, points } = this.#spaces.get(tools) ?? (await this.#spaceOf(tools));
    const vectors = await this.#embed(texts, 'query');
    return (text) => {
      const asked = vectors.get(text) ?? NOTHING;
      // Measuring from the centre discounts what all tools have in common, which favours vague ones.
      const common = dot(centre, asked);
      return points.map(({ purpose, notFor, distance }) => ({
        purpose: common + (dot(purpose, asked) - common) / distance,
        notFor: dot(notFor, asked),
      }));
    };
  }

  async #spaceOf(tools: readonly ListedTool[]): Promise<Space> {
    this.#add(tools.filter((tool) => !this.#vectors.has(tool)));
    const vectors = await Promise.all(tools.flatMap((tool) => this.#vectors.get(tool) ?? []));
    const centre = weightedSum(
      vectors.map(({ purpose }) => [purpose, 1 / (tools.length + CENTRE_DAMPING)]),
    );
    const squared = dot(centre, centre);
    const points = vectors.map((point) => ({
      ...point,
      distance: Math.sqrt(1 - 2 * dot(point.purpose, centre) + squared),
    }));
    const space = { centre, points };
    this.#spaces.set(tools, space);
    return space;
  }

  #add(tools: readonly ListedTool[]): void {
    if (tools.length === 0) return;
    const texts = new Set(tools.flatMap((tool) => Object.values(passagesOf(tool))));
    const embedded = this.#embed([...texts].filter(Boolean), 'tool').catch((error: unknown) => {
      for (const tool of tools) this.#vectors.delete(tool);
      throw error;
    });
    for (const tool of tools)
      this.#vectors.set(
        tool,
        embedded.then((byText) => vectorsOf(tool, byText)),
      );
  }

  async #embed(
    texts: readonly string[],
    kind: 'query' | 'tool',
  ): Promise<Map<string, Float32Array>> {
    const vectors = await this.#embedder.embed(texts, kind);
    if (vectors.length !== texts.length) {
      throw new ToolyardError(
        'PROTOCOL',
        `The embedder gave ${vectors.length} vectors for ${texts.length} texts. It must give one each.`,
      );
    }
    return new Map(texts.map((text, index) => [text, unit(vectors[index] ?? [])]));
  }
}

/** The name is embedded apart, so that a long description does not drown it. */
function vectorsOf(tool: ListedTool, byText: ReadonlyMap<string, Float32Array>): Vectors {
  const { name, about, notFor } = passagesOf(tool);
  const vectorOf = (text: string) => byText.get(text) ?? NOTHING;
  const purpose = weightedSum([
    [vectorOf(about), 1],
    [vectorOf(name), NAME_WEIGHT],
  ]);
  return { purpose: unit(purpose), notFor: vectorOf(notFor) };
}
