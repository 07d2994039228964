import fc from 'fast-check';
import { expect, test } from 'vitest';
import { InFlight } from './in-flight.js';

test('it holds what a Set would, also when an item is removed twice', () => {
  const property = fc.property(fc.array(fc.option(fc.nat(), { freq: 2 })), (steps) => {
    const [items, model, removers] = [new InFlight(), new Set(), []];
    for (const step of steps) {
      if (step === null || removers.length === 0) {
        model.add(removers.length);
        removers.push(items.add(removers.length));
      } else {
        removers[step % removers.length]();
        model.delete(step % removers.length);
      }
      expect([new Set(items.list()), items.size]).toEqual([model, model.size]);
    }
  });
  fc.assert(property, { seed: 1 });
});
