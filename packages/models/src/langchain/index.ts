export { langchainTools } from './langchain-tools.js';
