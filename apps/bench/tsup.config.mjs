import { preset } from '../../scripts/tsup-preset.mjs';

export default preset([
  'src/main.ts',
  'src/code-mode.ts',
  'src/openapi.ts',
  'src/openapi-trial.ts',
  'src/trial/main.ts',
  'src/contenders/*.ts',
  'src/servers/*-server.ts',
]);
