export {
  type AttachOptions,
  type FrontendBridge,
  type FrontendBridgeOptions,
  frontendBridge,
} from './bridge.js';
export type { Channel } from './channel.js';
export { type FrontendOptions, frontend } from './frontend.js';
