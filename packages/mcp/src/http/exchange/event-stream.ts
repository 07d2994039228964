import { type HttpResponse, readEventStream } from '@toolyard/sdk/http';
import { tooLarge } from '../network/read-body.js';

/** Where a stream of server-sent events has got to. It outlives the connections that carry it. */
export interface StreamPosition {
  lastEventId?: string;
  /** How long the server wants a client to wait before it connects again. */
  retryMs?: number;
}

/**
 * The data of each `message` event, in time linear in its size. An event of more than `maxBytes`
 * throws `TOO_LARGE`, at the latest when that many characters of it have been read. Events of
 * any other name go to `onOther`.
 */
export function readEvents(
  response: HttpResponse,
  position: StreamPosition,
  maxBytes: number,
  onOther?: (event: string, data: string) => void,
): AsyncGenerator<string> {
  return readEventStream(response, { position, maxBytes, onOther, error: tooLarge });
}
