export { type ErrorCode, messageOf, ToolyardError } from '../toolyard-error.js';
