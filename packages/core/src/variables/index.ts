export { credentialKey } from '../owners.js';
export { credentialReferences, misplacedCredential } from './credential-references.js';
export { expandVariables, lookUpSecret, type VariableSources } from './look-up.js';
export { findReferences, unescapeLiterals, type VariableReference } from './references.js';
