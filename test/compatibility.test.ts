import { expect, test } from 'vitest';
import { runCheck } from './run-check.js';

const EXPORTS = [
  'shop: entry point',
  'shop: member Cart.add',
  'shop: member Item.price',
  'shop: static member Cart.empty',
  'shop: type Cart',
  'shop: type Item',
  'shop: type Price',
  'shop: value Cart',
  'shop: value total',
];
const RELEASED = `
  export type Price = number;
  export interface Item { price: Price }
  export declare class Cart { static empty(): Cart; add(item: Item): void }
  export declare function total(cart: Cart): Price;`;
const EXAMPLE = "```ts\nimport { Cart, total } from 'shop';\ntotal(Cart.empty());\n```\n";

const shop = (declarations: string) => ({
  'packages/shop/package.json': JSON.stringify({
    name: 'shop',
    type: 'module',
    exports: { '.': { types: './dist/index.d.ts' } },
  }),
  'packages/shop/dist/index.d.ts': declarations,
});

function check(declarations: string, exports = EXPORTS) {
  return runCheck('compatibility', {
    'api/releases/1/exports.txt': exports.join('\n'),
    'api/releases/1/examples.txt': EXAMPLE,
    ...shop(declarations),
  });
}

test('packages that only add to a release pass', () => {
  const { status, stdout } = check(`${RELEASED} export declare const CURRENCY: string;`);
  expect(stdout).toContain('1 examples compile');
  expect(status).toBe(0);
});

test('each entry point, value, type and member of a release that is gone is named', () => {
  const { status, stdout } = check(
    `interface Item { cost: number }
     declare class Cart { private add(item: Item): void }
     export type { Cart, Item };`,
    [...EXPORTS, 'shop/node: entry point'],
  );
  expect(status).toBe(1);
  expect(stdout.match(/.*(?= is gone, but release 1 had it)/g)?.filter(Boolean)).toEqual([
    'shop: member Cart.add',
    'shop: member Item.price',
    'shop: static member Cart.empty',
    'shop: type Price',
    'shop: value Cart',
    'shop: value total',
    'shop/node: entry point',
  ]);
});

test("a release's example that no longer compiles is named, although no export is gone", () => {
  const { status, stdout } = check(RELEASED.replace('cart: Cart', 'cart: Cart, tax: number'));
  expect(status).toBe(1);
  expect(stdout).toMatch(/^\S+examples\.txt:3: Expected 2 arguments, but got 1\.\n$/);
});

test('the check of types names a sound program that fails, and a mistake that compiles', () => {
  const { status, stdout } = runCheck('types', {
    ...shop(RELEASED),
    'test/types/sound.ts': "import { Cart } from 'shop';\nCart.empty().clear();",
    'test/types/wrong.ts': "import { Cart } from 'shop';\n// @ts-expect-error\nCart.empty();",
  });
  expect(status).toBe(1);
  expect(stdout.match(/\w+\.ts:.*/g)).toEqual([
    "sound.ts:2: Property 'clear' does not exist on type 'Cart'.",
    "wrong.ts:2: Unused '@ts-expect-error' directive.",
  ]);
});
