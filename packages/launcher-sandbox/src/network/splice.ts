import type { Duplex } from 'node:stream';

/** Passes bytes both ways. Each direction ends by itself, and a side that breaks ends the other. */
export function splice(one: Duplex, other: Duplex): void {
  for (const [from, to] of [
    [one, other],
    [other, one],
  ] as const) {
    const finish = () => to.end(() => to.destroy());
    from.on('error', () => from.destroy());
    if (from.destroyed) finish();
    else from.once('close', finish).pipe(to);
  }
}
