import { preset } from '../../scripts/tsup-preset.mjs';

export default preset(
  {
    index: 'src/index.ts',
    http: 'src/http/index.ts',
    login: 'src/login/index.ts',
    protocol: 'src/protocol/index.ts',
    node: 'src/node/index.ts',
  },
  // Without tree shaking the chunks keep empty imports, of which users' bundlers warn.
  { treeshake: 'smallest' },
);
