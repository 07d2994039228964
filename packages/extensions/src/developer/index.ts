export { type DeveloperOptions, developer } from './developer.js';
