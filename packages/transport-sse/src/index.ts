export { legacySse } from './legacy-sse.js';
