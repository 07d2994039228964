import { preset } from '../../scripts/tsup-preset.mjs';

export default preset(
  { index: 'src/index.ts', node: 'src/node/index.ts' },
  { external: ['#undici'] },
);
