/**
 * How many literal characters of an RFC 6570 template a URI matches, or -1 if it does not fit.
 * Any text may stand for an expression: this picks an owner, and the owner does the parsing.
 */
export function templateFit(template: string, uri: string): number {
  if (template === uri) return Number.POSITIVE_INFINITY;
  const literals = template.split(/\{[^{}]*\}/);
  const [first = '', ...rest] = literals;
  const last = rest.pop();
  if (last === undefined || !uri.startsWith(first)) return -1;
  let position = first.length;
  for (const literal of rest) {
    const found = uri.indexOf(literal, position);
    if (found < 0) return -1;
    position = found + literal.length;
  }
  return uri.slice(position).endsWith(last) ? literals.join('').length : -1;
}
