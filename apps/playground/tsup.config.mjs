import { preset } from '../../scripts/tsup-preset.mjs';

export default preset(
  {
    main: 'src/server/main.ts',
    'demo-server': 'src/server/samples/demo-server.ts',
    'shop-server': 'src/server/samples/shop-server.ts',
  },
  { clean: ['!page/**'] },
);
