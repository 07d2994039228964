import type { Demo } from './demo.js';
import { blocklistDemo, malwareDemo } from './guard-demos.js';
import { crashDemo, namesDemo, rotationDemo } from './lifecycle-demos.js';
import { lockDemo, sandboxDemo } from './protection-demos.js';

/** The guided demos, in the page's order. */
export const DEMOS: readonly Demo[] = [
  malwareDemo,
  blocklistDemo,
  lockDemo,
  sandboxDemo,
  crashDemo,
  namesDemo,
  rotationDemo,
];
