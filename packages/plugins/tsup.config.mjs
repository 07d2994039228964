import { bundleYaml } from '../../scripts/bundle-yaml.mjs';
import { preset } from '../../scripts/tsup-preset.mjs';

const library = preset(
  { index: 'src/index.ts' },
  { esbuildPlugins: [bundleYaml], clean: ['!**/*.d.ts', '!plugin-worker.mjs'] },
);

// One file with no imports but Node's, because it is carried into containers.
const worker = preset(
  { 'plugin-worker': 'src/worker/main.ts' },
  {
    noExternal: ['@toolyard/core/json', '@toolyard/sdk/jsonrpc'],
    splitting: false,
    clean: false,
    outExtension: () => ({ js: '.mjs' }),
  },
);

export default [library, worker];
