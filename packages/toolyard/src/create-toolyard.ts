import { openToolyard } from './open-toolyard.js';
import type { ToolyardOptions } from './options.js';
import type { Toolyard } from './toolyard.js';

/**
 * Makes a manager with every transport, the blocklist, the malware check, validation and saved
 * state, and begins to start the config's extensions without waiting for them. Rejects with
 * `CONFIG_INVALID` only if the file or one of its sections cannot be read.
 */
export function createToolyard(options: ToolyardOptions = {}): Promise<Toolyard> {
  return openToolyard(options);
}
