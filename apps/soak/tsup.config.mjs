import { preset } from '../../scripts/tsup-preset.mjs';

// Without splitting, each server is one file that can be copied into a plugin's folder.
export default preset(
  {
    main: 'src/main.ts',
    soak: 'src/soak.ts',
    'stdio-server': 'src/servers/stdio-server.ts',
    'http-server': 'src/servers/http-server.ts',
    'ordeal-server': 'src/servers/ordeal-server.ts',
    'user-stdio-server': 'src/servers/user-stdio-server.ts',
    'user-http-server': 'src/servers/user-http-server.ts',
    plugin: 'src/servers/plugin.ts',
  },
  { splitting: false },
);
