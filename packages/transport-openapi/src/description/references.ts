import { unescape as percentDecoded } from 'node:querystring';
import { isJsonObject, type JsonObject } from '@toolyard/core';
import { invalidConfig } from '../errors.js';

const MAX_HOPS = 32;

/** Follows the `$ref`s of one document, each when it is first needed. It reads nothing else. */
export class References {
  readonly #targets = new Map<string, unknown>();

  constructor(private readonly document: JsonObject) {}

  /** What a reference points to, or `undefined`. */
  target(reference: string, hops = 0): unknown {
    if (!this.#targets.has(reference)) {
      // A pointer that leads through itself finds this.
      this.#targets.set(reference, undefined);
      if (hops < MAX_HOPS) this.#targets.set(reference, this.#find(reference, hops));
    }
    return this.#targets.get(reference);
  }

  /** The object that a node is or refers to, or `undefined`. */
  find(node: unknown): JsonObject | undefined {
    const last = this.#follow(node);
    return isJsonObject(last) && typeof last.$ref !== 'string' ? last : undefined;
  }

  /** The same, for a node that has to be there. `what` names it in the error. */
  get(node: unknown, what: string): JsonObject {
    const last = this.#follow(node);
    if (!isJsonObject(last)) throw invalidConfig(`${what} is not a map of fields.`);
    if (typeof last.$ref === 'string') throw invalidConfig(whyUnresolved(last.$ref));
    return last;
  }

  /** Stops at the last reference if that leads nowhere. What stands beside a reference wins. */
  #follow(start: unknown): unknown {
    let node = start;
    for (let hops = 0; hops < MAX_HOPS; hops++) {
      if (!isJsonObject(node) || typeof node.$ref !== 'string') break;
      const target = this.target(node.$ref);
      if (!isJsonObject(target)) break;
      node = Object.keys(node).length > 1 ? { ...target, ...node, $ref: target.$ref } : target;
    }
    return node;
  }

  #find(reference: string, hops: number): unknown {
    if (!reference.startsWith('#/')) return undefined;
    let node: unknown = this.document;
    for (const step of percentDecoded(reference).split('/').slice(1)) {
      const key = step.replaceAll('~1', '/').replaceAll('~0', '~');
      if (isJsonObject(node) && !Object.hasOwn(node, key) && typeof node.$ref === 'string')
        node = this.target(node.$ref, hops + 1);
      if (typeof node !== 'object' || node === null || !Object.hasOwn(node, key)) return undefined;
      node = Reflect.get(node, key);
    }
    return node;
  }
}

export function whyUnresolved(reference: string): string {
  // The query or user of a URL may be a secret.
  const shown = reference.replace(/\?[^#]*|(?<=\/\/)[^/]*@/g, '').slice(0, 200);
  return reference.startsWith('#')
    ? `the reference "${shown}" leads nowhere. Fix it in the description.`
    : `the reference "${shown}" is to another document, which was not read. Check that outside_refs allows it.`;
}
