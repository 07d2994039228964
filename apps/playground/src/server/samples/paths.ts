import { fileURLToPath } from 'node:url';

/** A path inside the app's `samples` folder, as seen from the built server. */
export function samplePath(path: string): string {
  return fileURLToPath(new URL(`../samples/${path}`, import.meta.url));
}

/** The folder of one of the repository's example plugins, which the build copies. */
export function examplePlugin(folder: string): string {
  return fileURLToPath(new URL(`./plugins/${folder}`, import.meta.url));
}

/** The script of the small server that the demos start. */
export function demoServerPath(): string {
  return fileURLToPath(new URL('./demo-server.js', import.meta.url));
}

/** The script of the server that reads files, for trying a sandbox. */
export function filesServerPath(): string {
  return fileURLToPath(new URL('./files-server.js', import.meta.url));
}

/** The script that serves the sample shop on stdio. */
export function shopServerPath(): string {
  return fileURLToPath(new URL('./shop-server.js', import.meta.url));
}
