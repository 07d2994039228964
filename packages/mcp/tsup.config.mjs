import { preset } from '../../scripts/tsup-preset.mjs';

export default preset({
  index: 'src/index.ts',
  protocol: 'src/protocol/index.ts',
  node: 'src/node/index.ts',
});
