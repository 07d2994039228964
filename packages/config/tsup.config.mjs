import { bundleYaml } from '../../scripts/bundle-yaml.mjs';
import { preset } from '../../scripts/tsup-preset.mjs';

export default preset(
  {
    index: 'src/index.ts',
    edit: 'src/edit/index.ts',
    host: 'src/host/index.ts',
    values: 'src/values/index.ts',
  },
  { esbuildPlugins: [bundleYaml] },
);
