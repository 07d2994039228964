export type { Channel } from '../channel.js';
export {
  type ConnectFrontendOptions,
  connectFrontend,
  type FrontendClient,
} from './connect-frontend.js';
export type { FrontendCall, FrontendHandler, FrontendTool, FrontendTools } from './tools.js';
