export { credentialReferences, misplacedCredential } from '../config/credential-references.js';
export { credentialKey } from '../owners.js';
export { expandVariables, lookUpSecret, type VariableSources } from './look-up.js';
export { findReferences, type Reference } from './references.js';
