import type { ServerResponse } from 'node:http';
import type { Backlog } from '../output/backlog.js';
import { SLICE_BYTES } from '../output/byte-queue.js';
import { Outbox } from '../output/outbox.js';
import { respond } from './http-error.js';

const STALL_MS = 60_000;

/** The body of one response, which is written at its client's pace. */
export class ResponseBody {
  #outbox: Outbox | undefined;

  constructor(
    private readonly response: ServerResponse,
    private readonly backlog: Backlog,
    private readonly owner: string,
  ) {}

  /** Made on first use, since most answers are small and leave at once. */
  get outbox(): Outbox {
    if (this.#outbox) return this.#outbox;
    const { response, backlog, owner } = this;
    // A reset also frees what the system holds for the connection, which a close would go on offering.
    const cutOff = () => response.req.socket.resetAndDestroy();
    const outbox = new Outbox(
      { stream: response, owner, defaultStallMs: STALL_MS, cutOff },
      backlog,
    );
    if (response.destroyed) outbox.close();
    else response.on('close', () => outbox.close());
    this.#outbox = outbox;
    return outbox;
  }

  /** Answers with a whole body of any size. Gives false, and sends nothing, if there is no room for it. */
  respond(status: number, type: string, body: string): boolean {
    const { response } = this;
    if (body.length <= SLICE_BYTES) {
      respond(response, status, type, body);
      if (!response.writableFinished) this.outbox.watchUntilClosed();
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
