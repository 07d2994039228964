import type { ConnectContext, LaunchSpec, ProcessExit } from '@toolyard/core';
import { linePipe, lineReader } from '@toolyard/mcp';
import { launch } from '@toolyard/sdk/node';
import { OUT_OF_MEMORY_EXIT, withoutStack } from '../worker/protocol.js';
import type { Channel, ChannelListener } from './channel.js';
import { ProcessInput } from './process-input.js';

const TAIL_CHARS = 4000;
const MAX_LOG_LINE_BYTES = 64 * 1024;
const MAX_UNREAD_MIB = 128;

/** Starts a process and speaks to it over its standard input and output. */
export async function openProcess(
  spec: LaunchSpec,
  memoryMb: number,
  context: ConnectContext,
  listener: ChannelListener,
): Promise<Channel> {
  const child = await launch(spec, context);
  let tail = '';
  let heapFull = false;
  const pipe = linePipe({
    write: (text) => child.write(text),
    close: () => child.stop(),
    onNoise: (line) => listener.printed(line, 'stdout'),
  });
  const input = new ProcessInput(child, MAX_UNREAD_MIB * 2 ** 20, () =>
    listener.ended(`was stopped, because it left over ${MAX_UNREAD_MIB} MiB of its input unread`),
  );
  const errors = lineReader({
    maxBytes: MAX_LOG_LINE_BYTES,
    onLine(line) {
      heapFull ||= /FATAL ERROR.*(out of memory|invalid (array|table) size)/i.test(line);
      tail = `${tail}\n${line}`.slice(-TAIL_CHARS);
      listener.printed(line, 'stderr');
    },
  });
  pipe.onmessage = (message) => listener.message(message);
  await pipe.start();
  child.onStdout((chunk) => pipe.push(chunk));
  child.onStderr((chunk) => errors.push(chunk));
  void child.exited.then((exit) => {
    pipe.end();
    errors.end();
    const outOfMemory = exit.outOfMemory || heapFull || exit.code === OUT_OF_MEMORY_EXIT;
    if (outOfMemory) listener.ended(`passed its memory limit of ${memoryMb} MB (limits.memory_mb)`);
    else
      listener.ended(
        describe(exit),
        [lastLineOf(tail), exit.advice].filter(Boolean).join('\n') || undefined,
      );
  });
  return {
    send: (message) => input.send(message),
    close(force) {
      input.discard();
      return child.stop({ force });
    },
  };
}

function describe({ code, signal }: ProcessExit): string {
  return signal ? `was ended by ${signal}` : `exited with code ${code}`;
}

function lastLineOf(stderr: string): string | undefined {
  const lines = withoutStack(stderr).split('\n');
  const last = lines.findLast((line) => /^\w/.test(line) && !line.startsWith('Node.js v'));
  return last?.slice(0, 300);
}
