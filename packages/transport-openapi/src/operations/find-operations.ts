import { isJsonObject, type JsonObject, messageOf } from '@toolyard/core';
import type { References } from '../description/references.js';
import type { Route } from './operation.js';

const METHODS = new Set([
  'get',
  'put',
  'post',
  'delete',
  'options',
  'head',
  'patch',
  'trace',
  'query',
]);

/** An operation as the description has it. */
export interface Found extends Route {
  query: string;
  source: JsonObject;
  /** What all operations of its path have in common. */
  pathItem: JsonObject;
}

/** Finds and names every operation. No filter is applied yet, so that none can change a name. */
export function findOperations(
  document: JsonObject,
  references: References,
  report: (problem: string) => void,
): Found[] {
  const found: Found[] = [];
  for (const [key, node] of Object.entries(isJsonObject(document.paths) ? document.paths : {})) {
    if (key.startsWith('x-')) continue;
    // A fragment only serves to describe one path twice.
    const [, written = '', query = ''] = /^([^?#]*)\??([^#]*)/.exec(key) ?? [];
    const path = written.startsWith('/') ? written : `/${written}`;
    try {
      const pathItem = references.get(node, 'it');
      for (const word in pathItem) {
        if (!METHODS.has(word.toLowerCase())) continue;
        const [method, source] = [word.toUpperCase(), references.find(pathItem[word])];
        if (source) found.push({ name: idOf(source), method, path, query, source, pathItem });
        else report(`${method} ${key} is left out: it is not a map of fields, or was not read.`);
      }
    } catch (error) {
      report(`The path ${key} is left out: ${messageOf(error)}`);
    }
  }
  nameTheRest(found, report);
  return found;
}

function idOf({ operationId }: JsonObject): string {
  return ['string', 'number'].includes(typeof operationId) ? String(operationId).trim() : '';
}

/** Names an operation after its method and path if it has no id, or one that an earlier operation has. */
function nameTheRest(found: readonly Found[], report: (problem: string) => void): void {
  const owners = new Map<string, Found>();
  for (const operation of found)
    if (operation.name && !owners.has(operation.name)) owners.set(operation.name, operation);
  for (const operation of found) {
    const { name: id, method, path } = operation;
    if (owners.get(id) === operation) continue;
    const words = [id, method.toLowerCase(), ...(path.match(/[\p{L}\p{N}]+/gu) ?? [])];
    const stem = words.filter(Boolean).join('_');
    operation.name = stem;
    for (let count = 2; owners.has(operation.name); count++) operation.name = `${stem}_${count}`;
    owners.set(operation.name, operation);
    if (id)
      report(
        `${method} ${path} repeats the operationId "${id}", so it is named "${operation.name}".`,
      );
  }
}
