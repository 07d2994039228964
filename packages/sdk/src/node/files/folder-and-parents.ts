import { dirname } from 'node:path';

/** A folder and all above it, the nearest first. */
export function folderAndParents(folder: string): string[] {
  return dirname(folder) === folder ? [folder] : [folder, ...folderAndParents(dirname(folder))];
}
