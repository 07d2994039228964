import { preset } from '../../scripts/tsup-preset.mjs';

export default preset({ index: 'src/index.ts' });
