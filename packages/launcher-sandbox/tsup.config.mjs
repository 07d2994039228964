import { preset } from '../../scripts/tsup-preset.mjs';

const main = preset({ index: 'src/index.ts' }, { clean: ['!**/*.d.ts', '!*.cjs'] });

// These run inside a sandbox, each from one file. `--require` takes only CommonJS.
const inside = preset(
  { relay: 'src/network/inside/relay.ts', preload: 'src/network/inside/preload.ts' },
  { format: 'cjs', splitting: false, clean: false },
);

export default [main, inside];
