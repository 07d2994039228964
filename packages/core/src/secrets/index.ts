export { findMask } from './find-mask.js';
export { isCredentialName, isSecret, isSecretName } from './is-secret.js';
export { MASK, Redactor } from './redactor.js';
