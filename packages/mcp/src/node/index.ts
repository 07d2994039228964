export { type ConnectProcessOptions, connectProcess } from './connect-process.js';
