export { hasCode, ifMissing } from '../error-code.js';
export {
  type EncryptedSecretStoreOptions,
  encryptedSecretStore,
} from './encrypted/encrypted-secret-store.js';
export { expandSandbox } from './expand-sandbox.js';
export { expandHome } from './files/expand-home.js';
export { exposureMarks, markExposed } from './files/exposure-marks.js';
export { withFileLock } from './files/file-lock.js';
export { type FileSecretStore, fileSecretStore } from './files/file-secret-store.js';
export { fileStore } from './files/file-store.js';
export { folderAndParents } from './files/folder-and-parents.js';
export { toolyardHome } from './files/toolyard-home.js';
export { updateFile } from './files/update-file.js';
export { writeFileAtomic } from './files/write-file-atomic.js';
export { writerHasEnded, writerName } from './files/writer-name.js';
export { type HostLauncherOptions, hostLauncher } from './host/host-launcher.js';
export { locateCommand, resolveSearchPaths } from './host/spawn-command.js';
export { launch } from './launch.js';
export { readFairly } from './read-fairly.js';
export { untilDrained } from './until-drained.js';
