export { findMask } from './find-mask.js';
export { isCredentialName, isSecret, isSecretName, isSetting } from './is-secret.js';
export { MASK, Redactor } from './redactor.js';
