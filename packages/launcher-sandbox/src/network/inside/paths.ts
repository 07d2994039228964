/** Under `/dev`, which is the sandbox's own whatever paths its entry lists. */
const FOLDER = '/dev/.toolyard';

/** Where a sandbox finds the proxy's socket. */
export const SOCKET_PATH = `${FOLDER}/proxy.sock`;
/** Where it finds the build of `relay.ts`. */
export const RELAY_PATH = `${FOLDER}/relay.cjs`;
/** Where it finds the build of `preload.ts`. */
export const PRELOAD_PATH = `${FOLDER}/preload.cjs`;
