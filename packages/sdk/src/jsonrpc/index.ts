// The plugin worker bundles this entry, so it imports nothing.
export { CallersServed } from './callers-served.js';
export { decodeMessage, encodeMessage } from './message-text.js';
export { type PendingRequest, PendingRequests } from './pending-requests.js';
