export { type SandboxAvailability, sandboxAvailability } from './availability.js';
export { checkNetworkHosts } from './check-network-hosts.js';
export type { SandboxLauncherOptions } from './options.js';
export { sandboxLauncher } from './sandbox-launcher.js';
