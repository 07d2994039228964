import { ToolyardError } from '@toolyard/core';
import { decodeText } from '@toolyard/sdk/text';
import type { Config, ConfigOptions, Problem } from './config.js';
import { problem, quote, type Warn } from './problems.js';
import { MAX_BYTES } from './read-file.js';
import { readRoot } from './read-root.js';
import { type Parser, type Syntax, syntaxOf } from './syntax/syntax-of.js';
import { tidy } from './syntax/tidy.js';
import { fromValue, isNull, type OnRepeat, SyntaxFault, type Tree } from './syntax/tree.js';

/** A config's text, which waits for the parser of its syntax. */
interface Unparsed {
  syntax: Syntax;
  finish(parse: Parser): Config;
}

/** Reads a config as far as that can be done without a parser. An object needs none. */
export function beginReading(
  source: string | Uint8Array | object,
  options: ConfigOptions,
): Config | Unparsed {
  const { file } = options;
  const early: Problem[] = [];
  const warn: Warn = (message, line) => {
    early.push(problem('warning', message, { file, line }));
  };
  const onRepeat: OnRepeat = (key, line) =>
    warn(
      `the key ${quote(key)} is given twice, and the later one counts. Remove one of them.`,
      line,
    );
  function configOf(root: Tree): Config {
    if (root.kind !== 'map' && !isNull(root)) {
      throw new SyntaxFault(
        'a config must be a map with a key such as "extensions" or "mcpServers".',
      );
    }
    const config = readRoot(root, options);
    return { ...config, problems: [...early, ...config.problems] };
  }

  if (typeof source !== 'string' && !(source instanceof Uint8Array))
    return explainingFaults(file, () => configOf(fromValue(source)));
  const text = explainingFaults(file, () => tidy(textOf(source, warn)));
  return {
    syntax: syntaxOf(text) ?? 'yaml',
    finish: (parse) => explainingFaults(file, () => configOf(parse(text, onRepeat))),
  };
}

function explainingFaults<Read>(file: string | undefined, read: () => Read): Read {
  try {
    return read();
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

function textOf(source: string | Uint8Array, warn: Warn): string {
  if (Buffer.byteLength(source) > MAX_BYTES) {
    throw new SyntaxFault('the config is too large: over 5 MB. Check that it is the right file.');
  }
  if (typeof source === 'string') return source;
  const { text, encoding } = decodeText(source, { fallback: 'windows-1252' });
  if (encoding === 'windows-1252') {
    warn('the file is not UTF-8, so it was read as Windows-1252. Save it as UTF-8.');
  }
  return text;
}
