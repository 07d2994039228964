export { type StdioConfig, type StdioOptions, stdio } from './stdio.js';
