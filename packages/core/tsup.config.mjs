import { preset } from '../../scripts/tsup-preset.mjs';

export default preset({
  index: 'src/index.ts',
  secrets: 'src/secrets/index.ts',
  variables: 'src/variables/index.ts',
  timing: 'src/timing/index.ts',
});
