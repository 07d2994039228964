/**
 * Which forms count as a reference. `explicit` is `${env:NAME}` and `${caller:NAME}`, `braced` adds
 * `${NAME}`, and `all` adds `$NAME`, with `$$` for a dollar sign. In braces, `:-default` may follow
 * the name. In each of them, `${literal:TEXT}` stands for its text.
 */
type ReferenceSyntax = 'explicit' | 'braced' | 'all';

/** A reference to a variable, as it stands in a text. */
export interface VariableReference {
  /** The reference as it is written. */
  readonly text: string;
  /** Where it starts. */
  readonly index: number;
  /** The variable's name. */
  readonly name: string;
  /** What stands before the name's colon, as in `${env:NAME}`. The short forms have none. */
  readonly source: 'env' | 'caller' | undefined;
  /** What follows `:-`, for a variable that is unset or empty. */
  readonly fallback: string | undefined;
}

const NAME = '[A-Za-z_]\\w*';
const braces = (short: string) =>
  `\\$\\{literal:(?<literal>[^}]*)\\}|\\$\\{(?:(?<source>env|caller):(?<named>[^{}:]+)${short})(?::-(?<fallback>[^}]*))?\\}`;
const PATTERNS: Record<ReferenceSyntax, string> = {
  explicit: braces(''),
  braced: braces('|(?<short>\\w+)'),
  all: `\\$\\$|${braces(`|(?<short>${NAME})`)}|\\$(?<bare>${NAME})`,
};

/** A config value that gives exactly this text, in any field that takes variables. */
export function literal(text: string): string {
  return text.split('$').join(`\${literal:$}`);
}

/**
 * What a text between references stands for: each `${literal:TEXT}` becomes its text and, in the
 * syntax `all`, `$$` becomes one dollar sign.
 */
export function unescapeLiterals(text: string, syntax: ReferenceSyntax = 'explicit'): string {
  const written = syntax === 'all' ? /\$\$|\$\{literal:([^}]*)\}/g : /\$\{literal:([^}]*)\}/g;
  return text.replace(written, (_, inner?: string) => inner ?? '$');
}

/** The references in a text, in order. */
export function findReferences(text: string, syntax: ReferenceSyntax): VariableReference[] {
  return matchesIn(text, syntax).flatMap((match) => referenceOf(match) ?? []);
}

/** Replaces the references in one pass, so that no value is expanded in its turn. */
export function replaceReferences(
  text: string,
  syntax: ReferenceSyntax,
  read: (reference: VariableReference) => string | undefined,
  unset: (reference: VariableReference) => Error,
): string {
  const textOf = (match: RegExpExecArray): string => {
    const reference = referenceOf(match);
    if (!reference) return match.groups?.literal ?? '$';
    const value = read(reference);
    const chosen = value || (reference.fallback ?? value);
    if (chosen === undefined) throw unset(reference);
    return chosen;
  };
  let expanded = '';
  let done = 0;
  for (const match of matchesIn(text, syntax)) {
    expanded += text.slice(done, match.index) + textOf(match);
    done = match.index + match[0].length;
  }
  return expanded + text.slice(done);
}

function matchesIn(text: string, syntax: ReferenceSyntax): RegExpExecArray[] {
  return [...text.matchAll(new RegExp(PATTERNS[syntax], 'g'))];
}

function referenceOf({
  0: text,
  index,
  groups = {},
}: RegExpExecArray): VariableReference | undefined {
  const { named, short, bare, fallback } = groups;
  const name = named ?? short ?? bare;
  const source = groups.source === 'env' || groups.source === 'caller' ? groups.source : undefined;
  return name === undefined ? undefined : { text, index, name, source, fallback };
}
