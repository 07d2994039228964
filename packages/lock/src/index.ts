export type { LockedTree, LockFile, Tree } from './file/format.js';
export { lockPathOf, readLockFile } from './file/lock-file.js';
export { readLaunch } from './launch/read-launch.js';
export type { LaunchReading, LockableLaunch } from './launch/reading.js';
