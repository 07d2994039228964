export { isJsonObject } from '../json-object.js';
export { copyExactNumber, exactNumber, setExactNumber } from './exact-number.js';
export { keepExactNumbers } from './keep-exact-numbers.js';
export { parseJson } from './parse-json.js';
export { stringifyJson } from './stringify-json.js';
