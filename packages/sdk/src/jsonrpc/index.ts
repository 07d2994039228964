// The plugin worker bundles this entry, so it imports nothing.
export { decodeMessage, encodeMessage } from './message-text.js';
export { type PendingRequest, PendingRequests } from './pending-requests.js';
