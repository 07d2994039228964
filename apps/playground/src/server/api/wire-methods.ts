import { once } from 'node:events';
import { extensionKey, type WireEvent } from '@toolyard/core';
import { maskJsonText } from '@toolyard/core/secrets';
import * as z from 'zod';
import { type Asker, belongsTo, type Party, partyOf } from '../actor.js';
import { type Context, method, type Request } from './method.js';

const LONGEST_TEXT = 65_536;

/** One message as the page shows it. As a `log`, it is dropped while the page is behind. */
export interface WireLine {
  type: 'log';
  /** Counts from 1, so a gap shows a loss. */
  number: number;
  time: number;
  extension: string;
  direction: WireEvent['direction'];
  party: Party | undefined;
  text: string;
  /** How many characters were cut off. */
  omitted: number;
}

/** Watching the messages of extensions. Nothing is kept here, so only a page that watches pays. */
export function wireMethods({ yard, masker }: Context) {
  async function watch({ name }: { name?: string }, { asker, signal, emit }: Request<WireLine>) {
    let number = 0;
    const stop = yard.manager.on('wire', (event) => {
      const { extension, direction, caller, owner } = event;
      if (name !== undefined && extensionKey(name) !== extensionKey(extension)) return;
      if (!isFor(asker, event)) return;
      // Half of a secret would no longer be recognised, so the cut comes last.
      const text = maskJsonText(event.text, (piece) => masker.mask(piece));
      emit({
        type: 'log',
        number: ++number,
        time: Date.now(),
        extension,
        direction,
        party: caller ? partyOf(caller) : owner,
        text: text.slice(0, LONGEST_TEXT),
        omitted: Math.max(text.length - LONGEST_TEXT, 0),
      });
    });
    await once(signal, 'abort');
    stop();
  }
  return { watchWire: method(z.object({ name: z.string().optional() }), watch) };
}

/** The host sees all. A caller sees its own calls, and the rest of an instance that no other has. */
function isFor(asker: Asker, { caller, owner }: WireEvent): boolean {
  if (!asker.caller) return true;
  if (caller) return belongsTo(partyOf(caller), asker);
  return owner?.id !== undefined && belongsTo(owner, asker);
}
