/**
 * Which forms count as a reference. `explicit` is `${env:NAME}` alone, `braced` adds `${NAME}`, and
 * `all` adds `$NAME`, with `$$` for a dollar sign. In braces, `:-default` may follow the name.
 */
type ReferenceSyntax = 'explicit' | 'braced' | 'all';

/** A reference to a variable, as it stands in a text. */
export interface Reference {
  /** The reference as it is written. */
  readonly text: string;
  /** Where it starts. */
  readonly index: number;
  /** The variable's name. */
  readonly name: string;
  /** What stands before the name's colon, as in `${env:NAME}`. The short forms have none. */
  readonly source: 'env' | undefined;
  /** What follows `:-`, for a variable that is unset or empty. */
  readonly fallback: string | undefined;
}

const NAME = '[A-Za-z_]\\w*';
const braces = (short: string) =>
  `\\$\\{(?:env:(?<env>[^{}:]+)${short})(?::-(?<fallback>[^}]*))?\\}`;
const PATTERNS: Record<ReferenceSyntax, string> = {
  explicit: braces(''),
  braced: braces('|(?<short>\\w+)'),
  all: `\\$\\$|${braces(`|(?<short>${NAME})`)}|\\$(?<bare>${NAME})`,
};

/** The references in a text, in order. */
export function findReferences(text: string, syntax: ReferenceSyntax): Reference[] {
  return [...text.matchAll(new RegExp(PATTERNS[syntax], 'g'))].flatMap((match) => {
    const { env, short, bare, fallback } = match.groups ?? {};
    const name = env ?? short ?? bare;
    const source = env === undefined ? undefined : 'env';
    return name === undefined ? [] : { text: match[0], index: match.index, name, source, fallback };
  });
}

/** Replaces the references in one pass, so that no value is expanded in its turn. */
export function replaceReferences(
  text: string,
  syntax: ReferenceSyntax,
  read: (name: string) => string | undefined,
  unset: (reference: Reference) => Error,
): string {
  const literal = (part: string) => (syntax === 'all' ? part.split('$$').join('$') : part);
  let expanded = '';
  let done = 0;
  for (const reference of findReferences(text, syntax)) {
    const value = read(reference.name);
    const chosen = value || (reference.fallback ?? value);
    if (chosen === undefined) throw unset(reference);
    expanded += literal(text.slice(done, reference.index)) + chosen;
    done = reference.index + reference.text.length;
  }
  return expanded + literal(text.slice(done));
}
