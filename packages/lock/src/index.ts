export { lockPathOf, readLockFile } from './file/lock-file.js';
export {
  type BuiltLock,
  type LockContext,
  type LockStatus,
  lockSection,
} from './guard/lock-section.js';
export { type PrunedInstall, type PruneOptions, pruneInstalls } from './install/prune.js';
export { launchOfEntry, UNSET_VARIABLE } from './launch/launch-of-entry.js';
export { readLaunch } from './launch/read-launch.js';
export type { LaunchReading, LockableLaunch } from './launch/reading.js';
export { type CommandTree, resolveCommandTree } from './resolve/resolve-tree.js';
export type { ResolveOptions } from './resolve/workspace.js';
export { checkLock } from './update/check-lock.js';
export type { LockEntry, LockEntryReport, LockReport } from './update/entry.js';
export { type UpdateOptions, updateLock } from './update/update-lock.js';
