export { type ConnectPipeOptions, connectPipe } from './connect-pipe.js';
export { type LinePipe, type LinePipeOptions, linePipe } from './framing/line-pipe.js';
export { type LineReader, type LineReaderOptions, lineReader } from './framing/line-reader.js';
export type { Pipe, PipeMessage, PipeSendOptions } from './pipe.js';
