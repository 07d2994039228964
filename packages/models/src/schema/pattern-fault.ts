/**
 * Which patterns a provider takes. `common` is what JavaScript, Python's `re` and the engines that
 * never backtrack all read; `ecma` adds what only JavaScript's grammar has.
 */
export type PatternSyntax = 'common' | 'ecma';

const TOKENS =
  /\\[pPu]\{[\w=]*\}|\\k<\w+>|\\u[\da-fA-F]{4}|\\x[\da-fA-F]{2}|\\c[a-zA-Z]|\\.|\(\?<?[=!]|\(\?.|\{\d+(?:,\d*)?\}|./gsu;
const SETS = /^\\[dDwWsSpP]/;
const COMMON_ESCAPE = /^\\([dDwWsStnrfv]|x..|u(?![dD][89a-fA-F])[^{]{4}|[ -/:;=?@[-`{-~])$/;
const ECMA_ESCAPE = /^\\([pPuck].+|[\d<>b])$/;
const MAX_REPEAT = 1000;

/** What in a pattern the provider would refuse, if anything. */
export function patternFault(pattern: string, syntax: PatternSyntax): string | undefined {
  if (!compiles(pattern) || /\p{Surrogate}/u.test(pattern)) return 'it is no regular expression';
  const tokens = pattern.match(TOKENS) ?? [];
  let classStart: number | undefined;
  for (const [index, token] of tokens.entries()) {
    let fault: string | undefined;
    if (classStart === undefined) {
      if (token === '[') classStart = index + (tokens[index + 1] === '^' ? 2 : 1);
      else fault = faultOutside(token, syntax);
    } else if (token === ']' && index > classStart) classStart = undefined;
    else fault = faultInClass(tokens, index, classStart, syntax);
    if (fault) return fault;
  }
  return undefined;
}

function faultOutside(token: string, syntax: PatternSyntax): string | undefined {
  if (token === '\\b' || token === '\\B') return undefined;
  if (token.startsWith('\\')) return escapeFault(token, syntax);
  if (token === '{') return 'it has a brace that is not escaped';
  if (syntax === 'ecma') return undefined;
  if (/^\(\?<?[=!]/.test(token)) return 'it has a lookaround';
  if (token.startsWith('(?') && token !== '(?:') return 'it has a group with a name or flags';
  const counts = token.startsWith('{') ? token.slice(1, -1).split(',') : [];
  return counts.some((count) => Number(count) > MAX_REPEAT)
    ? `it repeats more than ${MAX_REPEAT} times`
    : undefined;
}

function faultInClass(
  tokens: readonly string[],
  index: number,
  start: number,
  syntax: PatternSyntax,
): string | undefined {
  const [before = '', token = '', after = ''] = [index - 1, index, index + 1].map((n) => tokens[n]);
  if (token.startsWith('\\')) return escapeFault(token, syntax);
  const joinsSet =
    token === '-' && index > start && after !== ']' && (SETS.test(before) || SETS.test(after));
  // Elsewhere `[` nests, a doubled sign is an operator, and a `]` that comes first is a member.
  const isAmbiguous =
    /^\(\?[[\]\\]/.test(token) ||
    token === ']' ||
    (syntax === 'common' && (token === '[' || (token === after && '&-~'.includes(token))));
  return joinsSet || isAmbiguous ? 'it has a class that engines read differently' : undefined;
}

function escapeFault(token: string, syntax: PatternSyntax): string | undefined {
  const known = COMMON_ESCAPE.test(token) || (syntax === 'ecma' && ECMA_ESCAPE.test(token));
  return known ? undefined : `it has the escape ${token}`;
}

function compiles(pattern: string): boolean {
  return ['u', ''].some((flags) => {
    try {
      return Boolean(new RegExp(pattern, flags));
    } catch {
      // The caller reports it.
      return false;
    }
  });
}
