import { unescape as percentDecoded } from 'node:querystring';
import { invalidArguments } from '../errors.js';
import type { Operation, Route } from '../operations/operation.js';
import { PLACEHOLDER } from '../operations/parameters.js';

/** A server or proxy may decode a segment, even twice, or drop what follows `;`, before it resolves dots. */
export function hasDotSegment(path: string): boolean {
  return /(^|[/\\])\.\.?($|[/\\;])/.test(decodedTwice(path));
}

function decodedTwice(text: string): string {
  return percentDecoded(percentDecoded(text));
}

/**
 * The operation's path with these values, which are encoded already. It refuses those that would
 * make it lead anywhere else.
 */
export function fillPath(
  operation: Operation,
  values: ReadonlyMap<string, string>,
  routes: readonly Route[],
): string {
  const template = operation.path.split('/');
  const segments = template.map((segment) =>
    segment.replace(PLACEHOLDER, (_, name: string) => values.get(name) ?? ''),
  );
  for (const [index, segment] of segments.entries()) {
    const leaves = hasDotSegment(segment) || /^[/\\]+$/.test(decodedTwice(segment));
    if (segment === template[index] || !leaves) continue;
    throw invalidArguments(
      `The value for ${template[index]} would lead to another path, as "." and ".." do. Give a name or an id.`,
    );
  }
  // Many servers ignore case, and many decode a path before they split it.
  const decoded = segments.map((segment) => percentDecoded(segment).toLowerCase());
  const split = decoded.join('/').split('/');
  const reaches = (other: string[]) =>
    (matches(other, decoded) && isCloser(other, template)) ||
    (split.length > decoded.length && matches(other, split));
  const rival = routes.find(
    ({ method, path }) => method === operation.method && reaches(path.toLowerCase().split('/')),
  );
  if (!rival) return segments.join('/');
  throw invalidArguments(
    `With these values the path is ${rival.path}, which is another operation. Give other values.`,
  );
}

function matches(template: readonly string[], segments: readonly string[]): boolean {
  if (template.length !== segments.length) return false;
  return template.every((part, index) => {
    const segment = segments[index] ?? '';
    if (!part.includes('{')) return part === segment;
    const [before, after] = fixedEnds(part);
    const isLonger = segment.length > before.length + after.length;
    return isLonger && segment.startsWith(before) && segment.endsWith(after);
  });
}

/** Whether a server would prefer the other path, as `/users/me` and `/users/{id}:ban` win over `/users/{id}`. */
function isCloser(other: readonly string[], own: readonly string[]): boolean {
  const rank = (part: string) =>
    part.includes('{') ? fixedEnds(part).join('').length : Number.MAX_SAFE_INTEGER;
  const leads = other.map((part, index) => rank(part) - rank(own[index] ?? ''));
  return (leads.find((lead) => lead !== 0) ?? 0) > 0;
}

/** What a segment has before its first placeholder and after its last. */
function fixedEnds(part: string): [before: string, after: string] {
  return [part.slice(0, part.indexOf('{')), part.slice(part.lastIndexOf('}') + 1)];
}
