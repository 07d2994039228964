export type { Channel } from '../channel.js';
export { connectFrontend, type FrontendClient, type FrontendOptions } from './connect-frontend.js';
export type { FrontendCall, FrontendHandler, FrontendTool, FrontendTools } from './tools.js';
