import { fixtureTools } from '../servers/fixture.js';
import type { Contender } from './contender.js';
import type { Fleet } from './job.js';

/** Throws unless the list has each tool of each server once, under whatever prefix. */
export function checkList(list: Awaited<ReturnType<Contender['list']>>, fleet: Fleet): void {
  const names: string[] = Array.isArray(list) ? list.map(({ name }) => name) : Object.keys(list);
  const found = new Set(names.map((name) => /t\d+_\w+$/.exec(name)?.[0]));
  const wanted = Array.from({ length: fleet.servers }, (_, server) =>
    fixtureTools(server, fleet.tools),
  ).flat();
  const missing = wanted.filter(({ name }) => !found.has(name)).length;
  if (missing > 0 || names.length !== wanted.length) {
    throw new Error(`It listed ${names.length} tools and lacks ${missing} of ${wanted.length}.`);
  }
}

/** Throws unless the result has exactly this text. */
export function checkText(result: unknown, expected: string): void {
  const text = textOf(result);
  if (text !== expected) {
    throw new Error(`A call gave the wrong result: ${text?.slice(0, 100) ?? 'it has no text'}`);
  }
}

/** The text of a result, in any of the forms that the contenders give it. */
export function textOf(result: unknown): string | undefined {
  if (typeof result === 'string') return result;
  if (Array.isArray(result)) return textOf(result[0]);
  if (typeof result !== 'object' || result === null) return undefined;
  if ('isError' in result && result.isError) return undefined;
  if ('structuredContent' in result && result.structuredContent) {
    return textOf(result.structuredContent);
  }
  if ('content' in result) return textOf(result.content);
  return 'text' in result ? textOf(result.text) : undefined;
}
