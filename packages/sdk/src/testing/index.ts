export { type ContractApi, startContractApi } from './contract-api.js';
export { contractServer } from './contract-server.js';
export { type ContractTools, contractTools } from './contract-tools.js';
export type { ContractSubject } from './subject.js';
export { type ContractCase, type ContractOptions, testTransport } from './test-transport.js';
