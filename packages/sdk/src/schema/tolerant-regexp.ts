/** Patterns written for other languages hold escapes such as `\_`, which Unicode mode refuses. */
export function tolerantRegExp(pattern: string, flags: string): RegExp {
  try {
    return new RegExp(pattern, flags);
  } catch {
    return new RegExp(pattern);
  }
}
