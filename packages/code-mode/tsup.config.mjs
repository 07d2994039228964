import { preset } from '../../scripts/tsup-preset.mjs';

// The sandbox evaluates guest.js as one script, so it may share no code with the other two.
export default preset({
  index: 'src/index.ts',
  worker: 'src/worker/main.ts',
  guest: 'src/guest/main.ts',
});
