import { normalisePypiName } from '@toolyard/guard-malware';

/** The name of an npm package. Old ones have capitals. */
export const NPM_NAME = /(?:@[\w~-][\w.~-]*\/)?[\w~][\w.~-]*/;

const NPM_SPEC = new RegExp(`^(${NPM_NAME.source})(?:@(.*))?$`, 's');
const NPM_RANGE = /^(?!\.)[\w\s.*^~<>=|+-]*$/;
const ARCHIVE = /\.(tgz|tar|tar\.gz|whl|zip)$/i;
const REQUIREMENT = /^([a-z0-9](?:[\w.-]*[a-z0-9])?)\s*(?:\[([\w\s.,-]*)\])?\s*(.*)$/is;
const CLAUSE = /^(?:===?|[<>]=?|[!~]=)[\w.*+!-]+$/;
const LONGEST_SPEC = 1000;

/** The condition of a Python requirement, such as `sys_platform == 'win32'`. It cannot hold an option. */
export const MARKER = /^(?!.*--)[\w '"().<>=!~*,+-]+$/;

/** Whether this is a range, a tag or an alias of one, and so names nothing outside the registry. */
export function isRegistryRange(range: string): boolean {
  if (!range.startsWith('npm:')) return NPM_RANGE.test(range) && !ARCHIVE.test(range);
  const target = range.slice('npm:'.length);
  return !target.includes('@npm:') && readNpmSpec(target) !== undefined;
}

/** Splits `name`, `name@range` or `alias@npm:name@range`. Gives nothing for a git, URL or path spec. */
export function readNpmSpec(spec: string): { name: string; range: string } | undefined {
  const [, name, range = ''] = (spec.length <= LONGEST_SPEC && NPM_SPEC.exec(spec.trim())) || [];
  if (!name || ARCHIVE.test(name) || !isRegistryRange(range)) return undefined;
  return { name, range: range.trim() };
}

/** A Python requirement. */
export interface Requirement {
  /** As it was written, which is also the name of the program that `uvx` runs. */
  name: string;
  /** The whole requirement, spelled the same however it was written. */
  text: string;
}

/** Reads a requirement, or uv's `name@version`. Gives nothing for a git, URL or path spec. */
export function readRequirement(spec: string): Requirement | undefined {
  const [wanted = '', ...conditions] = spec.split(';').map((part) => part.trim());
  const marker = conditions.join(';');
  const [, name, extras = '', rest = ''] =
    (spec.length <= LONGEST_SPEC && REQUIREMENT.exec(wanted)) || [];
  if (!name || ARCHIVE.test(wanted) || (marker && !MARKER.test(marker))) return undefined;
  const range = rest
    .replace(/[\s()]/g, '')
    .replace(/^@latest$/, '')
    .replace(/^@(?=v?\d)/, '==');
  const clauses = range.split(',').filter(Boolean);
  if (!clauses.every((clause) => CLAUSE.test(clause))) return undefined;
  const named = (extras.match(/[\w.-]+/g) ?? []).map(normalisePypiName).sort();
  const parts = [
    normalisePypiName(name),
    named.length > 0 ? `[${named.join(',')}]` : '',
    clauses.sort().join(','),
    marker && `; ${marker}`,
  ];
  return { name, text: parts.join('') };
}
