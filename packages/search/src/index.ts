export {
  createSearch,
  type ToolSearch,
} from './create-search.js';
export type { Embedder } from './embedder.js';
export { type ConfiguredSearch, searchFromConfig, searchSection } from './search-from-config.js';
export { type SearchModeOptions, searchMode } from './search-mode.js';
export type { FindOptions, SearchOptions } from './search-options.js';
export { searchTool } from './search-tool.js';
export type { ToolMatch } from './shortlist.js';
export { type SubstitutesOptions, substitutes } from './substitutes.js';
