export { extensionManager } from './extension-manager.js';
