export type { CommandReading, Invocation, UnreadPart } from './command-reading.js';
export { readCommand } from './read-command.js';
