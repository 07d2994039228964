export { basicCredentials } from './basic-credentials.js';
export { type FetchBytesOptions, type FetchedBytes, fetchBytes } from './fetch-bytes.js';
export type { HttpClient } from './http-client.js';
export { openHttpClient } from './open-http-client.js';
export { readBody } from './read-body.js';
export { type EventStreamOptions, readEventStream } from './read-event-stream.js';
export { requestFailed } from './request-failed.js';
export { retryAfterMs } from './retry-after.js';
export { rootCause } from './root-cause.js';
