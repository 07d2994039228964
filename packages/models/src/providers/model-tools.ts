import type { CallOptions } from '@toolyard/core';
import type { SchemaLoss } from '../schema/convert-schema.js';

/** Tools in one provider's request format, and the way to answer the model's calls of them. */
export interface ModelTools<Definition, Reply, Answer> {
  /** The request's `tools`. */
  tools: Definition[];
  /** What the provider's rules made it necessary to change or leave out. */
  losses: SchemaLoss[];
  /**
   * Runs the calls in a model's reply in parallel, and gives what to append to the conversation:
   * nothing if there were none. A failure becomes text; only an aborted `signal` rejects.
   */
  run(reply: Reply, options?: CallOptions): Promise<Answer[]>;
}
