import fc from 'fast-check';
import { expect, test } from 'vitest';
import { type Place, Roster } from './roster.js';

test('a roster holds what a Set would, in the same order, also when a place is given up twice', () => {
  fc.assert(
    fc.property(fc.array(fc.option(fc.nat(), { freq: 2 }), { size: 'medium' }), (steps) => {
      const roster = new Roster<number>();
      const model = new Set<number>();
      const places: Place<number>[] = [];
      for (const step of steps) {
        const place = step === null ? undefined : places[step % places.length];
        if (place) {
          roster.delete(place);
          model.delete(place.item);
        } else {
          model.add(places.length);
          places.push(roster.add(places.length));
        }
        expect(roster.items()).toEqual([...model]);
        expect(roster.empty).toBe(model.size === 0);
      }
    }),
    { seed: 1 },
  );
});
