import { isAbsolute, join } from 'node:path';
import { type ExtensionConfig, literal } from '@toolyard/core';

/** `.`, `./x` or `../x`: alone, as a flag's value or within a shell's line. */
const DOTTED = /(?:^|[\s=,])\.{1,2}(?:$|[\s/\\:])/;
const FILE =
  /^[\w][\w./\\-]*\.(?:[cm]?[jt]s|py|rb|php|sh|jar|dll|db|sqlite3?|json|ya?ml|toml|env)$/;
/** With one of these, the program goes to a folder of its own first. */
const OWN_FOLDER = /^(?:--directory|--cwd|--dir|-C)(?:=|$)/;

/** Whether an entry seems to name a path that counts from the folder in which it is started. */
export function hasRelativePath({ type, cmd, args, cwd, envs = {} }: ExtensionConfig): boolean {
  if (type !== 'stdio') return false;
  if (typeof cwd === 'string') return isRelative(cwd);
  const program = String(cmd);
  if (/[/\\]/.test(program) && isRelative(program)) return true;
  const words = [args ?? []].flat().map(String);
  const flag = words.findIndex((word) => OWN_FOLDER.test(word));
  if (flag >= 0) return isRelative(words[flag]?.split('=')[1] ?? words[flag + 1] ?? '');
  return [...words, ...Object.values(envs)].some((word) => DOTTED.test(word) || FILE.test(word));
}

/** The entry as it runs in that folder, wherever Toolyard is started. */
export function inFolder(entry: ExtensionConfig, folder: string): ExtensionConfig {
  const field = entry.type === 'stdio' ? 'cwd' : 'socket';
  const path = entry[field] ?? (field === 'cwd' ? '.' : undefined);
  if (typeof path !== 'string' || !isRelative(path)) return entry;
  return { ...entry, [field]: join(literal(folder), path) };
}

/** A path that begins with a variable is taken to be absolute. */
function isRelative(path: string): boolean {
  return !isAbsolute(path) && !/^(?:[$~\\]|[A-Za-z]:)/.test(path);
}
