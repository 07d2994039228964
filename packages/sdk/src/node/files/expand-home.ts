import { homedir } from 'node:os';

/** A path with the user's home folder in place of a leading `~`. `~name` stays as it is. */
export function expandHome(path: string): string {
  return path.replace(/^~(?=$|[\\/])/, homedir);
}
