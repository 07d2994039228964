import { preset } from '../../scripts/tsup-preset.mjs';

// tsup would bundle an optional dependency, and this one is native.
export default preset({ index: 'src/index.ts' }, { external: ['@napi-rs/keyring'] });
