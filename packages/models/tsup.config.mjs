import { preset } from '../../scripts/tsup-preset.mjs';

export default preset({
  index: 'src/index.ts',
  'ai-sdk': 'src/ai-sdk/index.ts',
  langchain: 'src/langchain/index.ts',
});
