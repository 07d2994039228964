import { preset } from '../../scripts/tsup-preset.mjs';

export default preset({
  index: 'src/index.ts',
  node: 'src/node/index.ts',
  schema: 'src/schema/index.ts',
  // Takes in what it uses of @exodus/bytes, whose many modules would slow every import of config.
  text: 'src/text/index.ts',
  testing: 'src/testing/index.ts',
});
