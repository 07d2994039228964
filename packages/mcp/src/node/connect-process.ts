import {
  type ConnectContext,
  type Extension,
  type LaunchSpec,
  type Process,
  type ProcessExit,
  ToolyardError,
} from '@toolyard/core';
import { launch } from '@toolyard/sdk/node';
import { type ConnectPipeOptions, connectPipe } from '../connect-pipe.js';
import { linePipe } from '../framing/line-pipe.js';
import { lineReader } from '../framing/line-reader.js';
import type { Pipe } from '../pipe.js';
import { StderrTail } from './stderr-tail.js';

const MAX_LOG_LINE_BYTES = 64 * 1024;
const LONG_LINE = `A line of more than ${MAX_LOG_LINE_BYTES} bytes was left out.`;

/** Options of `connectProcess`. */
export interface ConnectProcessOptions extends ConnectPipeOptions {
  /** A larger answer fails its own call with `TOO_LARGE`. Default 128 MiB. */
  maxMessageBytes?: number;
  /** May give a sentence of advice, to be added to the error of a process that has ended. */
  explain?(stderrTail: string, exit: ProcessExit): string | undefined;
}

/** Launches an MCP server and connects to it over its standard input and output. */
export function connectProcess(
  spec: LaunchSpec,
  context: ConnectContext,
  options: ConnectProcessOptions = {},
): Promise<Extension> {
  const open = async () => processPipe(await launch(spec, context), context, options);
  return connectPipe(open, context, options);
}

function processPipe(
  server: Process,
  context: ConnectContext,
  options: ConnectProcessOptions,
): Pipe {
  const log = (logger: string, text: string) =>
    context.log({
      level: 'info',
      logger,
      message: text.length > MAX_LOG_LINE_BYTES ? LONG_LINE : text,
    });
  const tail = new StderrTail();
  const stderr = lineReader({
    maxBytes: MAX_LOG_LINE_BYTES,
    onLine: (line) => log('stderr', line),
    onTooLong: () => log('stderr', LONG_LINE),
  });
  const pipe = linePipe({
    write: (text) => server.write(text),
    untilDrained: () => server.untilDrained?.(),
    close: () => server.stop(),
    onNoise: (text) => log('stdout', text),
    maxBytes: options.maxMessageBytes,
  });
  server.onStdout(pipe.push);
  server.onStderr((chunk) => {
    tail.push(chunk);
    stderr.push(chunk);
  });
  void server.exited.then((exit) => {
    stderr.end();
    pipe.end(exitError(exit, tail.toString(), options));
  });
  return pipe;
}

function exitError(exit: ProcessExit, stderr: string, { explain }: ConnectProcessOptions): Error {
  const { code, signal, outOfMemory } = exit;
  const ending = signal ? `was ended by ${signal}` : `exited with code ${code}`;
  const sentences = [
    `The process ${outOfMemory ? 'was ended for passing its memory limit' : ending}.`,
    exit.advice ?? explain?.(stderr, exit),
    stderr ? `The end of its stderr:\n${stderr}` : 'It wrote nothing to stderr.',
  ];
  // The code is that of a call in flight; during the start it becomes START_FAILED.
  return new ToolyardError('OUTCOME_UNKNOWN', sentences.filter(Boolean).join(' '), {
    details: { exitCode: code, signal, ...(outOfMemory && { outOfMemory }) },
  });
}
