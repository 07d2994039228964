/** What a `WebSocket` of a browser, of Node and of `ws` have in common. */
export interface Socket {
  send(text: string): void;
  readonly readyState: number;
  readonly bufferedAmount?: number;
}

/** The members of a message that decide what becomes of it while it waits. */
export interface Heading {
  type: string;
  client?: string;
  id?: number;
}

const CONNECTING = 0;
const OPEN = 1;
const FULL_AT_BYTES = 256 * 1024;
const MAX_NOTICE_CHARS = 4 * 2 ** 20;
/** A socket has no event that says when it has drained. */
const POLL_MS = 10;

/** Sends in order, no faster than the socket empties. A call that still waits can be withdrawn. */
export class SocketWriter {
  readonly #waiting = new Set<Heading & { text: string }>();
  #noticeChars = 0;
  #dropped = 0;
  #isPolling = false;

  constructor(
    private readonly socket: Socket,
    private readonly onDropped?: (count: number) => void,
  ) {}

  /** Gives false when the socket is no longer open. */
  write({ type, client, id }: Heading, text: string): boolean {
    const { readyState } = this.socket;
    if (readyState !== OPEN && readyState !== CONNECTING) return false;
    if (type === 'cancel' && this.#withdraw(client, id)) return true;
    if (isNotice(type) && this.#noticeChars > MAX_NOTICE_CHARS) {
      this.#dropped++;
      return true;
    }
    if (isNotice(type)) this.#noticeChars += text.length;
    this.#waiting.add({ type, client, id, text });
    this.flush();
    return true;
  }

  /** Sends as much as the socket takes now. */
  flush(): void {
    const { socket } = this;
    if (socket.readyState === CONNECTING) return;
    if (socket.readyState !== OPEN) this.#waiting.clear();
    for (const message of this.#waiting) {
      if ((socket.bufferedAmount ?? 0) >= FULL_AT_BYTES) break;
      this.#waiting.delete(message);
      if (isNotice(message.type)) this.#noticeChars -= message.text.length;
      socket.send(message.text);
    }
    if (this.#waiting.size > 0) this.#poll();
    else if (this.#dropped > 0) {
      const dropped = this.#dropped;
      this.#dropped = 0;
      this.onDropped?.(dropped);
    }
  }

  #poll(): void {
    if (this.#isPolling) return;
    this.#isPolling = true;
    const again = (): void => {
      this.#isPolling = false;
      this.flush();
    };
    // A plain timer, because the client imports no other package.
    setTimeout(again, POLL_MS);
  }

  #withdraw(client: string | undefined, id: number | undefined): boolean {
    for (const message of this.#waiting) {
      if (message.type === 'call' && message.id === id && message.client === client)
        return this.#waiting.delete(message);
    }
    return false;
  }
}

/** Nothing else bounds the number of these. */
function isNotice(type: string): boolean {
  return type === 'notify' || type === 'refused';
}
