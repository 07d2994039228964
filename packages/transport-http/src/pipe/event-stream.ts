import { chunksOf, decode, tooLarge } from '../network/read-body.js';

const LF = 10;
const CR = 13;
const FIELD_NAME_BYTES = 'data: '.length;

/** Where a stream of server-sent events has got to. It outlives the connections that carry it. */
export interface StreamPosition {
  lastEventId?: string;
  /** How long the server wants a client to wait before it connects again. */
  retryMs?: number;
}

/**
 * The data of each `message` event, in time linear in its size. An event of more than `maxBytes`
 * throws `TOO_LARGE` before more of it is read.
 */
export async function* readEvents(
  response: Response,
  position: StreamPosition,
  maxBytes: number,
): AsyncGenerator<string> {
  const lines = new Lines();
  let data: string[] = [];
  let dataBytes = 0;
  let type = '';
  let id: string | undefined;
  const checkSize = (lineBytes: number) => {
    if (dataBytes + lineBytes > maxBytes + FIELD_NAME_BYTES) throw tooLarge(maxBytes);
  };
  for await (const chunk of chunksOf(response)) {
    for (const { pieces, bytes } of lines.split(chunk)) {
      checkSize(bytes);
      if (bytes === 0) {
        if (id !== undefined) position.lastEventId = id || undefined;
        const text = data.join('\n');
        const isMessage = type === '' || type === 'message';
        [data, dataBytes, type, id] = [[], 0, '', undefined];
        if (isMessage && text.trim() !== '') yield text;
        continue;
      }
      const line = decode(pieces);
      const colon = line.includes(':') ? line.indexOf(':') : line.length;
      const field = line.slice(0, colon);
      const value = line.slice(colon + (line[colon + 1] === ' ' ? 2 : 1));
      if (field === 'data') {
        data.push(value);
        dataBytes += bytes;
      } else if (field === 'event') type = value;
      else if (field === 'id' && /^[\x20-\x7e]*$/.test(value)) id = value;
      else if (field === 'retry' && /^\d+$/.test(value)) position.retryMs = Number(value);
    }
    checkSize(lines.pendingBytes);
  }
}

/** Cuts bytes into lines that end in LF, CR or both, looking at each byte once for each. */
class Lines {
  pendingBytes = 0;
  #pieces: Uint8Array[] = [];
  #afterCr = false;

  *split(chunk: Uint8Array): Generator<{ pieces: Uint8Array[]; bytes: number }> {
    const find = (byte: number, from: number) => {
      const index = chunk.indexOf(byte, from);
      return index < 0 ? chunk.length : index;
    };
    let [lf, cr] = [-1, -1];
    for (let start = 0; start < chunk.length; ) {
      if (this.#afterCr && chunk[start] === LF) start++;
      if (lf < start) lf = find(LF, start);
      if (cr < start) cr = find(CR, start);
      const end = Math.min(lf, cr);
      this.#afterCr = chunk[end] === CR;
      this.#pieces.push(chunk.subarray(start, end));
      this.pendingBytes += end - start;
      if (end === chunk.length) return;
      const line = { pieces: this.#pieces, bytes: this.pendingBytes };
      this.#pieces = [];
      this.pendingBytes = 0;
      start = end + 1;
      yield line;
    }
  }
}
