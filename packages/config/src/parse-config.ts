import { ToolyardError } from '@toolyard/core';
import { decodeText } from '@toolyard/sdk/text';
import type { Config, ConfigOptions, Problem } from './config.js';
import { problem, quote, type Warn } from './problems.js';
import { MAX_BYTES, readBounded } from './read-file.js';
import { readRoot } from './read-root.js';
import { parseTree } from './syntax/parse-tree.js';
import { fromValue, isNull, SyntaxFault, type Tree } from './syntax/tree.js';

/** Reads a config file of any dialect. Rejects with `CONFIG_INVALID` if none of it can be read. */
export async function loadConfig(
  path: string,
  options: Omit<ConfigOptions, 'file'> = {},
): Promise<Config> {
  return parseConfig(await readBounded(path), { ...options, file: path });
}

/**
 * Reads a config of any dialect from YAML, JSON or TOML, or from the object that they stand for.
 * Throws `CONFIG_INVALID` if none of it can be read; a bad entry is only reported in the result.
 */
export function parseConfig(
  source: string | Uint8Array | object,
  options: ConfigOptions = {},
): Config {
  const { file } = options;
  const early: Problem[] = [];
  try {
    const root = treeOf(source, (message, line) => {
      early.push(problem('warning', message, { file, line }));
    });
    if (root.kind !== 'map' && !isNull(root)) {
      throw new SyntaxFault(
        'a config must be a map with a key such as "extensions" or "mcpServers".',
      );
    }
    const config = readRoot(root, options);
    return { ...config, problems: [...early, ...config.problems] };
  } catch (error) {
    // Each parser recurses, so that thousands of opening brackets exhaust the stack.
    const fault =
      error instanceof RangeError
        ? new SyntaxFault('values are nested too deep. Flatten them.')
        : error;
    if (!(fault instanceof SyntaxFault)) throw error;
    const { message } = problem('error', fault.message, { file, line: fault.line });
    throw new ToolyardError('CONFIG_INVALID', message, { details: { file, line: fault.line } });
  }
}

function treeOf(source: string | Uint8Array | object, warn: Warn): Tree {
  if (typeof source !== 'string' && !(source instanceof Uint8Array)) return fromValue(source);
  if (Buffer.byteLength(source) > MAX_BYTES) {
    throw new SyntaxFault('the config is too large: over 5 MB. Check that it is the right file.');
  }
  const text = typeof source === 'string' ? source : textOf(source, warn);
  return parseTree(text, (key, line) =>
    warn(
      `the key ${quote(key)} is given twice, and the later one counts. Remove one of them.`,
      line,
    ),
  );
}

function textOf(bytes: Uint8Array, warn: Warn): string {
  const { text, encoding } = decodeText(bytes, { fallback: 'windows-1252' });
  if (encoding === 'windows-1252') {
    warn('the file is not UTF-8, so it was read as Windows-1252. Save it as UTF-8.');
  }
  return text;
}
