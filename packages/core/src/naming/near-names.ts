const LONGEST_COMPARED = 128;

/** Up to three candidates that may be what was meant by `name`, nearest first. */
export function nearNames(name: string, candidates: Iterable<string>): string[] {
  const wanted = name.slice(0, LONGEST_COMPARED).toLowerCase();
  const near: { candidate: string; distance: number }[] = [];
  for (const candidate of candidates) {
    const distance = nameDistance(wanted, candidate.toLowerCase());
    if (distance < Number.POSITIVE_INFINITY) near.push({ candidate, distance });
  }
  return near
    .sort((a, b) => a.distance - b.distance)
    .slice(0, 3)
    .map(({ candidate }) => candidate);
}

/** A sentence to append to a message, or nothing when no name is near. */
export function didYouMean(near: readonly string[]): string {
  return near.length > 0 ? ` Did you mean ${near.map((name) => `"${name}"`).join(' or ')}?` : '';
}

/** A missing or wrong prefix counts as one slip and a half. */
function nameDistance(wanted: string, candidate: string): number {
  const whole = closeDistance(wanted, candidate);
  if (!wanted.includes('__') && !candidate.includes('__')) return whole;
  const [a, b] = [withoutPrefix(wanted), withoutPrefix(candidate)];
  const begun = a.length >= 4 && b.startsWith(a) ? 3 : Number.POSITIVE_INFINITY;
  return Math.min(whole, 1.5 + Math.min(closeDistance(a, b), begun));
}

function withoutPrefix(name: string): string {
  const separator = name.indexOf('__');
  return separator < 0 ? name : name.slice(separator + 2);
}

/** The edit distance, with a swap as one edit; infinite when it is too far to be a slip. */
function closeDistance(a: string, b: string): number {
  const most = Math.min(3, Math.ceil(a.length / 4));
  if (Math.abs(a.length - b.length) > most) return Number.POSITIVE_INFINITY;
  let older: number[] = [];
  let last = Array.from({ length: b.length + 1 }, (_, column) => column);
  for (let row = 1; row <= a.length; row++) {
    const next = [row];
    for (let column = 1; column <= b.length; column++) {
      const swapped = a[row - 1] === b[column - 2] && a[row - 2] === b[column - 1];
      next[column] = Math.min(
        (last[column] ?? most) + 1,
        (next[column - 1] ?? most) + 1,
        (last[column - 1] ?? most) + (a[row - 1] === b[column - 1] ? 0 : 1),
        (swapped ? (older[column - 2] ?? most) : most) + 1,
      );
    }
    if (Math.min(...next) > most) return Number.POSITIVE_INFINITY;
    [older, last] = [last, next];
  }
  const distance = last[b.length] ?? most + 1;
  return distance > most ? Number.POSITIVE_INFINITY : distance;
}
