import { cp } from 'node:fs/promises';
import { preset } from '../../scripts/tsup-preset.mjs';

export default preset(
  {
    index: 'src/server/index.ts',
    main: 'src/server/main.ts',
    'demo-server': 'src/server/samples/demo-server.ts',
    'files-server': 'src/server/samples/files-server.ts',
    'shop-server': 'src/server/samples/shop-server.ts',
  },
  {
    clean: ['!page/**'],
    // The samples run the example plugins, so the package needs a copy of them.
    onSuccess: () => cp('../../examples/plugins', 'dist/plugins', { recursive: true }),
  },
);
