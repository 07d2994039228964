import { type LinePipe, linePipe } from '@toolyard/mcp';

const MAX_UNREAD_FOR_NOTICES = 4 * 2 ** 20;
/** More than notices can take up, so that a flood of them does not keep a cancellation out. */
const PAUSE_AT_BYTES = 8 * 2 ** 20;
const REPORT = /^notifications\/(progress|message)$/;

/** A pipe to standard output. While its client is far behind, it drops reports and pauses the input. */
export function stdioWire(close: () => void, log: (line: string) => void): LinePipe {
  const { stdin, stdout } = process;
  let dropped = 0;
  const pipe = linePipe({
    write(text) {
      // As bytes, what waits is outside the heap.
      stdout.write(stdout.writableLength > 0 ? Buffer.from(text) : text);
      if (stdout.writableLength < PAUSE_AT_BYTES || stdin.isPaused()) return;
      stdin.pause();
      stdout.write('', () => stdin.resume());
    },
    close,
  });
  function tellOfLoss(): void {
    log(`${dropped} progress and log notices were dropped, because the client did not read.\n`);
    dropped = 0;
  }
  const { send } = pipe;
  pipe.send = async (message) => {
    if (stdout.writableLength < MAX_UNREAD_FOR_NOTICES || !REPORT.test(message.method ?? ''))
      return send(message);
    if (++dropped === 1) stdout.write('', tellOfLoss);
  };
  return pipe;
}
