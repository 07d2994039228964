import { homedir } from 'node:os';
import { join, resolve } from 'node:path';

/** The folder of all saved state: `TOOLYARD_HOME`, or else `.toolyard` in the user's home. */
export function toolyardHome(): string {
  const chosen = process.env.TOOLYARD_HOME;
  return chosen ? resolve(chosen) : join(homedir(), '.toolyard');
}
