import type { Problem } from './config.js';

/** Why one entry cannot be used. The message ends with the fix. */
export class EntryFault extends Error {
  constructor(
    message: string,
    readonly line?: number,
  ) {
    super(message);
  }
}

/** Why an entry that is sound in its own client is left out. It is reported as a warning. */
export class LeftOut extends EntryFault {}

/** Reports a warning about a line. */
export type Warn = (message: string, line?: number) => void;

/** Makes a problem whose message begins with its place. */
export function problem(
  severity: Problem['severity'],
  text: string,
  { file, line, extension }: Pick<Problem, 'file' | 'line' | 'extension'>,
): Problem {
  const place = file === undefined ? line && `line ${line}` : line ? `${file}:${line}` : file;
  const subject = extension !== undefined && `extension ${quote(extension)}`;
  return {
    severity,
    message: [place, subject, text].filter(Boolean).join(': '),
    ...(file !== undefined && { file }),
    ...(line !== undefined && { line }),
    ...(extension !== undefined && { extension }),
  };
}

/** A name from the file, made short and harmless to a terminal. */
export function quote(name: string): string {
  return JSON.stringify(name.length > 100 ? `${name.slice(0, 100)}…` : name);
}
