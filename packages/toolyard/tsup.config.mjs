import { preset } from '../../scripts/tsup-preset.mjs';

export default preset({
  index: 'src/index.ts',
  cli: 'src/cli/main.ts',
  daemon: 'src/daemon/main.ts',
});
