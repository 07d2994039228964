import { messageOf, ToolyardError } from '@toolyard/core';
import { hasCode } from './error-code.js';

/** Options of `lazyImport`. */
interface LazyImportOptions {
  /** How many files the import may have open at once. Node reads a module's imports together. Default 16. */
  openFiles?: number;
}

/**
 * Makes a function that runs `load`, a function that calls `import()`, until that has succeeded once.
 * Node remembers for good what it failed to read, and takes a `package.json` that it could not open
 * for a missing package. So while the process is short of file descriptors, the function rejects with
 * `UNAVAILABLE` and does not try. A CommonJS library that cannot run in an ESM bundle gives
 * `CONFIG_INVALID`. Any other failure of `load` is passed on as it is.
 */
export function lazyImport<Loaded>(
  load: () => Promise<Loaded>,
  { openFiles = 16 }: LazyImportOptions = {},
): () => Promise<Loaded> {
  let loading: Promise<Loaded> | undefined;
  /** A second try would get the half of the library that the bundle had run. */
  let isFinal = false;

  async function attempt(): Promise<Loaded> {
    const shortage = shortageOf(openFiles);
    if (shortage) throw outOfFiles('Try again, or raise the limit with "ulimit -n".', shortage);
    try {
      return await load();
    } catch (cause) {
      isFinal = /^Dynamic require of ".*" is not supported/.test(messageOf(cause));
      if (isFinal) throw noRequire(cause);
      if (!isShortage(cause)) throw cause;
      throw outOfFiles('If it still fails when there are fewer, restart the process.', cause);
    }
  }

  return () => {
    loading ??= attempt().catch((error: unknown) => {
      if (!isFinal) loading = undefined;
      throw error;
    });
    return loading;
  };
}

/** The error that opening so many files gives, if it says that there are too many. */
function shortageOf(openFiles: number): unknown {
  // Not imported, so that this also runs in a browser.
  const fs = globalThis.process?.getBuiltinModule?.('node:fs');
  if (!fs) return undefined;
  const { devNull } = process.getBuiltinModule('node:os');
  const opened: number[] = [];
  try {
    while (opened.length < openFiles) opened.push(fs.openSync(devNull, 'r'));
    return undefined;
  } catch (error) {
    // A sandbox may refuse the device, which says nothing of the import.
    return isShortage(error) ? error : undefined;
  } finally {
    for (const descriptor of opened) fs.closeSync(descriptor);
  }
}

function isShortage(error: unknown): boolean {
  return hasCode(error, 'EMFILE', 'ENFILE');
}

function outOfFiles(fix: string, cause: unknown): ToolyardError {
  const message = `A module could not be loaded, because too many files are open (EMFILE). ${fix}`;
  return new ToolyardError('UNAVAILABLE', message, { cause });
}

function noRequire(cause: unknown): ToolyardError {
  const message = `A CommonJS library cannot run in this ESM bundle (${messageOf(cause)}). Mark toolyard and @toolyard/* as external and install them beside the bundle, or bundle as CommonJS.`;
  return new ToolyardError('CONFIG_INVALID', message, { cause });
}
