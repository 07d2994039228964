export { hasCode } from '../error-code.js';
export { logWriter } from '../log-writer.js';
export { toolyardHome } from '../node/files/toolyard-home.js';
