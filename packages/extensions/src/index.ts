export { builtinServers, platformDefinitions } from './bundled.js';
export { type DeveloperOptions, developer } from './developer/developer.js';
export { extensionManager } from './extension-manager/extension-manager.js';
export { type MemoryOptions, memory } from './memory/memory.js';
export { todo } from './todo/todo.js';
