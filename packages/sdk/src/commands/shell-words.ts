import type * as Shell from 'unbash';
import type { Scope } from './program.js';
import { locate, type Source, type Word } from './word.js';

/** The cap keeps `a=$a$a`, repeated, from filling the memory. */
const LONGEST_VALUE = 1000;

/** What gives the words of a script their places and values. */
export interface ScriptContext {
  /** The words that hold the script. */
  line: readonly Word[];
  /** `$0`, `$1` and so on. */
  parameters: readonly Word[];
  env: Scope['env'];
}

/** A word with the place of this node of the script. */
export function wordAt(
  line: readonly Word[],
  { pos, end }: { pos: number; end: number },
  text: string,
  encode: Source['encode'],
): Word {
  const place = locate(line, pos, end);
  return { text, source: place && { ...place, encode } };
}

/**
 * Fills in the script's arguments and what the command itself assigns. The extension's variables
 * stay as they are written, so that a secret among them is never taken for a package's name.
 */
export function expand(node: Shell.Word | Shell.Assignment, context: ScriptContext): Word[] {
  const { line, parameters, env } = context;
  const fixed = (text: string) => wordAt(line, node, text, () => undefined);
  if (node.type === 'Assignment') return [fixed(node.text)];
  if (/^"?\$\{?[@*]\}?"?$/.test(node.text)) return parameters.slice(1);
  const parameter = parameters[Number(/^"\$\{?(\d)\}?"$/.exec(node.text)?.[1])];
  if (parameter) return [parameter];
  if (isLiteral(node.parts)) return [wordAt(line, node, node.value, quote)];

  const value = node.value.replace(/\$(?:\{(\w+)\}|(\d|\w+))/g, (whole, braced, bare) => {
    const name = String(braced ?? bare);
    const known = Object.hasOwn(env, name) ? env[name] : parameters[Number(name)]?.text;
    return known !== undefined && known.length <= LONGEST_VALUE ? known : whole;
  });
  if (/^\$\{?\w+\}?$/.test(node.text)) return (value.match(/\S+/g) ?? []).map((text) => ({ text }));
  if (value !== node.value) return [fixed(value)];
  // Quoting it anew would keep this shell from expanding what it holds.
  return [wordAt(line, node, value, (text) => (/[$`]/.test(text) ? undefined : quote(text)))];
}

function isLiteral(parts: readonly Shell.WordPart[] = []): boolean {
  return parts.every((part) =>
    part.type === 'DoubleQuoted'
      ? isLiteral(part.parts)
      : ['Literal', 'SingleQuoted', 'AnsiCQuoted'].includes(part.type),
  );
}

/** Backslashes go outside the quotes, since fish and `env -S` read them inside too. */
function quote(text: string): string {
  return `'${text.replace(/['\\]/g, `'\\$&'`)}'`;
}
