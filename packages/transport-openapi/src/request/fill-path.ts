import { unescape as percentDecoded } from 'node:querystring';
import { invalidArguments } from '../errors.js';
import type { Operation, Route } from '../operations/operation.js';
import { PLACEHOLDER } from '../operations/parameters.js';

/** A server or proxy may decode a segment, even twice, or drop what follows `;`, before it resolves dots. */
const DOT_SEGMENT = /(^|[/\\])\.\.?($|[/\\;])/;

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
    const decoded = percentDecoded(percentDecoded(segment));
    const leaves = DOT_SEGMENT.test(decoded) || /^[/\\]+$/.test(decoded);
    if (segment === template[index] || !leaves) continue;
    throw invalidArguments(
      `The value for ${template[index]} would lead to another path, as "." and ".." do. Give a name or an id.`,
    );
  }
  const rival = routes.find(
    ({ method, path }) => method === operation.method && isCloser(path, template, segments),
  );
  if (!rival) return segments.join('/');
  throw invalidArguments(
    `With these values the path is ${rival.path}, which is another operation. Give other values.`,
  );
}

/** Whether a server would take the segments for this other path, as `/users/me` wins over `/users/{id}`. */
function isCloser(path: string, template: readonly string[], segments: readonly string[]): boolean {
  const other = path.split('/');
  if (other.length !== template.length) return false;
  let isCloser = false;
  for (const [index, part] of other.entries()) {
    const isOpen = template[index]?.includes('{');
    if (part.includes('{') ? !isOpen : part !== percentDecoded(segments[index] ?? '')) return false;
    if (isOpen && !part.includes('{')) isCloser = true;
  }
  return isCloser;
}
