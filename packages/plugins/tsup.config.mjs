import { preset } from '../../scripts/tsup-preset.mjs';

export default [
  preset({ index: 'src/index.ts' }, { clean: ['!**/*.d.ts', '!plugin-worker.mjs'] }),
  // One file with no imports but Node's, because it is carried into containers.
  preset(
    { 'plugin-worker': 'src/worker/main.ts' },
    { splitting: false, dts: false, clean: false, outExtension: () => ({ js: '.mjs' }) },
  ),
];
