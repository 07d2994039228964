import type { RequestOptions } from '../contract/index.js';
import { shortHash } from '../naming/short-hash.js';
import { callerKey } from '../owners.js';

/** Past the first, a caller loses its oldest link. Past the second, the quietest caller loses all. */
const MOST_PER_CALLER = 10_000;
const MOST_IN_ALL = 50_000;

type Asker = Pick<RequestOptions, 'caller' | 'session'>;

/** The extensions that have given a URI. Once it has been read, the next one takes their place. */
type Link = { givers: string[]; read: boolean };

/** Which extension gave which URI to which caller. */
export class Links {
  readonly #byCaller = new Map<string, Map<string, Link>>();
  #size = 0;

  constructor(private readonly servesResources: (extension: string, asker: Asker) => boolean) {}

  /** Notes the links and embedded resources among the parts of a result. */
  note(parts: unknown, extension: string | undefined, asker: Asker): void {
    if (!Array.isArray(parts) || extension === undefined) return;
    for (const part of parts) {
      const uri = part?.type === 'resource_link' ? part.uri : part?.resource?.uri;
      if (typeof uri === 'string') this.#add(uri, extension, asker);
    }
  }

  /** The extensions that gave the URI to this caller: in this session, if any did. */
  take(uri: string, { caller, session }: Asker): string[] {
    const links = this.#byCaller.get(callerKey(caller));
    const found = keysOf(uri, session).flatMap((key) => links?.get(key) ?? []);
    for (const link of found) link.read = true;
    return found[0]?.givers ?? [];
  }

  #add(uri: string, extension: string, { caller, session }: Asker): void {
    // One that serves no resources can only be pointing to another's.
    if (!this.servesResources(extension, { caller, session })) return;
    const owner = callerKey(caller);
    const links = this.#byCaller.get(owner) ?? new Map<string, Link>();
    this.#size -= links.size;
    for (const key of keysOf(uri, session)) {
      const known = links.get(key);
      const givers = [...new Set([...(known?.read === false ? known.givers : []), extension])];
      renew(links, key, { givers, read: false });
    }
    for (const oldest of links.keys()) {
      if (links.size <= MOST_PER_CALLER) break;
      links.delete(oldest);
    }
    this.#size += links.size;
    renew(this.#byCaller, owner, links);
    for (const [quietest, { size }] of this.#byCaller) {
      if (this.#size <= MOST_IN_ALL) break;
      this.#byCaller.delete(quietest);
      this.#size -= size;
    }
  }
}

/** Hashes, since a URI may be of any length. Only one caller's own could ever collide. */
function keysOf(uri: string, session: string | undefined): string[] {
  const texts = session === undefined ? [uri] : [`${session}\0${uri}`, uri];
  return texts.map((text) => shortHash(text, 1) + shortHash(text, 2));
}

function renew<Value>(map: Map<string, Value>, key: string, value: Value): void {
  map.delete(key);
  map.set(key, value);
}
