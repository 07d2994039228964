import { fileURLToPath } from 'node:url';
import { project } from './project.js';

export const INSPECTED = fileURLToPath(new URL('./inspected-server.mjs', import.meta.url));
export const BYTES = Buffer.from([0x89, 0, 0x1b, 0x5b, 0x32, 0x4a, 0xff]);
/** What the server's texts would do to a terminal. */
// biome-ignore lint/suspicious/noControlCharactersInRegex: these are what must not get through
export const STEERING = /\x1b\]|\x1b\[2J|\x9b|\u202e/;

/** A project whose config has the inspected server under each of these names. */
export function inspecting(names = ['a'], { envs = {}, entry = {}, config = {} } = {}) {
  const made = project();
  const entryOf = (name: string) =>
    made.server(name, { args: [INSPECTED], envs: { OWNER: name, ...envs }, ...entry });
  const extensions = Object.fromEntries(names.map((name) => [name, entryOf(name)]));
  made.write({ extensions, ...config });
  return made;
}
