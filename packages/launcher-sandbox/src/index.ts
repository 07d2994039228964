export { sandboxLauncher } from './sandbox-launcher.js';
