import { preset } from '../../scripts/tsup-preset.mjs';

export default preset({
  index: 'src/index.ts',
  developer: 'src/developer/index.ts',
  memory: 'src/memory/index.ts',
  todo: 'src/todo/index.ts',
  'extension-manager': 'src/extension-manager/index.ts',
});
