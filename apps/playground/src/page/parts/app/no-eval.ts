import { config } from 'zod';

// The bridge makes its schemas as it loads, and zod would then try `eval`, which the page forbids.
config({ jitless: true });
