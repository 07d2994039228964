import { isJsonObject } from '@toolyard/core';

const MOST_PER_LIST = 32;
const LONGEST_SOURCE = 200;
/** A host with an optional scheme, port and path. It has no room for a keyword, a space, `;` or `,`. */
const SOURCE =
  /^(?:(?:https?|wss?):\/\/)?((?:\*\.)?[a-z\d-]+(?:\.[a-z\d-]+)*)(?::(\d{1,5}|\*))?(?:\/[\w.~%/@+-]*)?$/i;
const OWN_HOSTS = ['127.0.0.1', 'localhost'];

/** The addresses that an app may use, by the names of the specification's lists. */
export type Domains = Record<`${'connect' | 'resource' | 'frame' | 'baseUri'}Domains`, string[]>;

/** What an app gets of the `_meta.ui.csp` that its server declared. */
export interface ContentPolicy {
  domains: Domains;
  /** A sentence for each thing that was declared and is not allowed. */
  refusals: string[];
  /** The value of the frame's `Content-Security-Policy`. */
  header: string;
}

/** Makes the policy of an app that is shown in the page at this origin. */
export function contentPolicy(declared: unknown, pageOrigin: string): ContentPolicy {
  const csp = isJsonObject(declared) ? declared : {};
  const ownPort = Number(new URL(pageOrigin).port || 80);
  const refusals: string[] = [];

  function accepted(list: keyof Domains): string[] {
    const given: unknown[] = [csp[list] ?? []].flat();
    if (given.length > MOST_PER_LIST) {
      refusals.push(`${list} has ${given.length} entries. Only the first ${MOST_PER_LIST} count.`);
    }
    return given.slice(0, MOST_PER_LIST).flatMap((source) => {
      const fault = faultOf(source, ownPort);
      if (!fault) return String(source);
      refusals.push(`${JSON.stringify(source).slice(0, LONGEST_SOURCE)} in ${list} ${fault}.`);
      return [];
    });
  }

  const domains: Domains = {
    connectDomains: accepted('connectDomains'),
    resourceDomains: accepted('resourceDomains'),
    frameDomains: accepted('frameDomains'),
    baseUriDomains: accepted('baseUriDomains'),
  };
  const { resourceDomains: resources } = domains;
  const wasm = csp.wasmUnsafeEval === true ? ["'wasm-unsafe-eval'"] : [];
  // No directive has 'self', since the frame's origin is the playground under its other name.
  const directives = {
    'default-src': [],
    'script-src': ["'unsafe-inline'", ...wasm, ...resources],
    'style-src': ["'unsafe-inline'", ...resources],
    'img-src': ['data:', 'blob:', ...resources],
    'media-src': ['data:', 'blob:', ...resources],
    'font-src': ['data:', ...resources],
    'worker-src': ['blob:'],
    'connect-src': domains.connectDomains,
    'frame-src': domains.frameDomains,
    'base-uri': domains.baseUriDomains,
    'form-action': [],
    'frame-ancestors': [pageOrigin],
  };
  const header = Object.entries(directives)
    .map(([name, sources]) => `${name} ${sources.join(' ') || "'none'"}`)
    .join('; ');
  return { domains, refusals, header };
}

function faultOf(source: unknown, ownPort: number): string | undefined {
  const isShort = typeof source === 'string' && source.length <= LONGEST_SOURCE;
  const [, name, port = '80'] = (isShort && SOURCE.exec(source)) || [];
  if (name === undefined) return 'is not an address such as https://api.example.com';
  const host = name.toLowerCase();
  const isOwnHost = OWN_HOSTS.some((own) =>
    host.startsWith('*') ? own.endsWith(host.slice(1)) : own === host,
  );
  const isOwnPort = port === '*' || Number(port) === ownPort;
  return isOwnHost && isOwnPort ? "would include the playground's own address" : undefined;
}
