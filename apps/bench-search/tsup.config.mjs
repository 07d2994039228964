import { preset } from '../../scripts/tsup-preset.mjs';

export default preset({ main: 'src/main.ts' });
