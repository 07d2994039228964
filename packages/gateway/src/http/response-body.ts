import type { ServerResponse } from 'node:http';
import type { Backlog } from '../output/backlog.js';
import { SLICE_BYTES } from '../output/byte-queue.js';
import { Outbox } from '../output/outbox.js';
import { respond } from './http-error.js';

const STALL_MS = 60_000;

/** The body of one response, which is written at its client's pace. */
export class ResponseBody {
  readonly outbox: Outbox;

  constructor(
    private readonly response: ServerResponse,
    backlog: Backlog,
    owner: string,
  ) {
    // A reset also frees what the system holds for the connection, which a close would go on offering.
    const cutOff = () => response.req.socket.resetAndDestroy();
    this.outbox = new Outbox(
      { stream: response, owner, defaultStallMs: STALL_MS, cutOff },
      backlog,
    );
    if (response.destroyed) this.outbox.close();
    else response.once('close', () => this.outbox.close());
  }

  /** Answers with a whole body of any size. Gives false, and sends nothing, if there is no room for it. */
  respond(status: number, type: string, body: string): boolean {
    const { response } = this;
    if (body.length <= SLICE_BYTES) {
      respond(response, status, type, body);
      this.outbox.watchUntilClosed();
      return true;
    }
    // These go out with the first write, so they can still be replaced if there is none.
    response.statusCode = status;
    response.setHeader('content-type', type).setHeader('content-length', Buffer.byteLength(body));
    if (!this.outbox.offer(body)) return false;
    this.end();
    return true;
  }

  /** Ends the response after what waits. */
  end(): void {
    this.outbox.whenEmpty(() => {
      this.response.end();
      this.outbox.watchUntilClosed();
    });
  }
}
