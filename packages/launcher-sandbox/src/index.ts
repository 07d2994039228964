export { type SandboxAvailability, sandboxAvailability } from './availability.js';
export { hostProblems } from './host-problems.js';
export type { SandboxLauncherOptions } from './options.js';
export { sandboxLauncher } from './sandbox-launcher.js';
