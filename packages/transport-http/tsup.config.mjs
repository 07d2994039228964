import { preset } from '../../scripts/tsup-preset.mjs';

export default preset(
  { index: 'src/index.ts', node: 'src/node/index.ts' },
  // Without tree shaking the chunks keep empty imports, of which users' bundlers warn.
  { treeshake: 'smallest' },
);
