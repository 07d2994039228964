export { APPS, declaredAppUri, isForApps } from './apps.js';
export { RPC_CODE } from './error-codes.js';
export { decodeHeaderValue, encodeHeaderValue, HEADER, routingNameOf } from './headers.js';
export { hasValidHeaderMarks } from './param-headers.js';
export {
  LEGACY_REVISIONS,
  META,
  MODERN_REVISION,
  RELATED_TASK_KEY,
  TASKS_EXTENSION,
} from './revisions.js';
