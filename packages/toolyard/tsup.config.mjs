import { preset } from '../../scripts/tsup-preset.mjs';

const commands = preset(
  { cli: 'src/cli/main.ts', daemon: 'src/daemon/main.ts' },
  { clean: ['!**/*.d.ts', '!index.js'] },
);

// One file, since each chunk that it shared with the commands would slow its import.
const library = preset({ index: 'src/index.ts' }, { splitting: false, clean: false });

export default [commands, library];
