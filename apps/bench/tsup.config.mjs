import { preset } from '../../scripts/tsup-preset.mjs';

export default preset([
  'src/main.ts',
  'src/trial/main.ts',
  'src/contenders/*.ts',
  'src/servers/*-server.ts',
]);
