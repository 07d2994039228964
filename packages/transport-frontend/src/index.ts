export {
  type AttachOptions,
  type BridgeOptions,
  type FrontendBridge,
  frontendBridge,
} from './bridge.js';
export type { Channel } from './channel.js';
export { frontend } from './frontend.js';
