export { toolDeclarations } from './tool-declarations.js';
export { toolSignatures } from './tool-signatures.js';
