import { NATIVE } from './dialects/clients.js';
import { Fields } from './entry/fields.js';
import { phaseTimes } from './entry/timeouts.js';
import { type Places, withHome } from './places.js';
import { EntryFault, type Warn } from './problems.js';
import type { Tree } from './syntax/tree.js';

/** Reads the folders to search for commands, and the seconds that entries get if they give none. */
export function readSettings(root: Tree, places: Places, warn: Warn) {
  const settings = new Fields(root, { dialect: NATIVE, places, inputs: new Map(), warn });
  const setting = <Value>(read: () => Value): Value | undefined => {
    try {
      return read();
    } catch (error) {
      if (!(error instanceof EntryFault)) throw error;
      warn(`${error.message} It is ignored.`, error.line);
      return undefined;
    }
  };
  const paths = setting(() => settings.list('search_paths', 'GOOSE_SEARCH_PATHS')) ?? [];
  const seconds = setting(() =>
    settings.duration('GOOSE_DEFAULT_EXTENSION_TIMEOUT', 'context_server_timeout'),
  );
  const ms = setting(() => settings.nested('experimental')?.duration('mcp_timeout'));
  const phases = setting(() => phaseTimes(settings.nested('mcp')));
  return {
    searchPaths: paths.map((path) => withHome(path, places.home)),
    timeout: seconds ?? phases?.timeout ?? (ms && ms / 1000),
    startupTimeout: phases?.startup_timeout,
  };
}
