import { preset } from '../../scripts/tsup-preset.mjs';
import { bundleUndici, importUndici } from './scripts/bundle-undici.mjs';

const main = preset(
  {
    index: 'src/index.ts',
    commands: 'src/commands/index.ts',
    http: 'src/http/index.ts',
    jsonrpc: 'src/jsonrpc/index.ts',
    node: 'src/node/index.ts',
    process: 'src/process/index.ts',
    schema: 'src/schema/index.ts',
    // Takes in what it uses of @exodus/bytes, whose many modules would slow every import of config.
    text: 'src/text/index.ts',
    typescript: 'src/typescript/index.ts',
    sections: 'src/sections/index.ts',
    testing: 'src/testing/index.ts',
  },
  { esbuildPlugins: [importUndici], clean: ['!**/*.d.ts', '!undici.js'] },
);

// A build of its own, or every entry would import a chunk with the helpers that this one needs.
const undici = preset(
  { undici: 'src/http/undici.ts' },
  { esbuildPlugins: [bundleUndici], splitting: false, clean: false },
);

export default [main, undici];
