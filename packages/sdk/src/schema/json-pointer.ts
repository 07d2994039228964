import type { JsonObject } from '@toolyard/core';

/** The keys that a JSON pointer such as `/a/b~1c` names. */
export function pointerKeys(pointer: string): string[] {
  return pointer
    .split('/')
    .slice(1)
    .map((step) => step.replaceAll('~1', '/').replaceAll('~0', '~'));
}

/** What a local `$ref` such as `#/$defs/item` points to, or `undefined`. Nothing is fetched. */
export function resolveSchemaRef(reference: unknown, root: JsonObject): unknown {
  if (typeof reference !== 'string' || !/^#(\/|$)/.test(reference)) return undefined;
  let node: unknown = root;
  for (const key of pointerKeys(reference)) {
    if (typeof node !== 'object' || node === null) return undefined;
    // Many servers do not percent-encode their references.
    const name = Object.hasOwn(node, key) ? key : percentDecoded(key);
    node = Object.hasOwn(node, name) ? Reflect.get(node, name) : undefined;
  }
  return node;
}

/** Unlike `decodeURIComponent`, this leaves a malformed escape as it is. */
function percentDecoded(text: string): string {
  return new URLSearchParams(`=${text.replace(/[+&]/g, encodeURIComponent)}`).get('') ?? text;
}
