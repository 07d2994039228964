import { preset } from '../../scripts/tsup-preset.mjs';

// esbuild keeps chunks in order with bare imports. Ours have no side effects, so a user's bundler
// would drop each of those imports with a warning.
const noBareImports = {
  name: 'no-bare-imports',
  renderChunk: (code) => ({ code: code.replace(/^import "\.\/chunk-\w+\.js";\n/gm, '') }),
};

export default preset(
  {
    index: 'src/index.ts',
    errors: 'src/errors/index.ts',
    json: 'src/json/index.ts',
    secrets: 'src/secrets/index.ts',
    variables: 'src/variables/index.ts',
    timing: 'src/timing/index.ts',
  },
  { plugins: [noBareImports] },
);
