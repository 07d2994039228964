/** What `logWriter` needs of a Node stream. */
interface LogStream {
  readonly writableLength: number;
  write(text: string, written?: () => void): unknown;
}

/**
 * Gives a function that writes lines to a stream which nobody may be reading, such as standard error.
 * While `maxUnread` bytes (default 4 MiB) wait in the stream, whoever wrote them, lines are dropped.
 * Once it has been read, the line that `describeLoss` makes of their number is written.
 */
export function logWriter(
  stream: LogStream,
  describeLoss: (dropped: number) => string,
  maxUnread = 4 * 2 ** 20,
): (line: string) => void {
  let dropped = 0;
  function tellOfLoss(): void {
    stream.write(describeLoss(dropped));
    dropped = 0;
  }
  return (line) => {
    if (stream.writableLength < maxUnread) stream.write(line);
    else if (++dropped === 1) stream.write('', tellOfLoss);
  };
}
