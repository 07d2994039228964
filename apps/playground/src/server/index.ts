export { openInBrowser } from './http/open-in-browser.js';
export { startPlayground } from './playground.js';
