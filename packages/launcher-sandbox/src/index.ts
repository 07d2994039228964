export { type SandboxAvailability, sandboxAvailability } from './availability.js';
export type { SandboxLauncherOptions } from './options.js';
export { sandboxLauncher } from './sandbox-launcher.js';
