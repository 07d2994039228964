export { findMask } from './find-mask.js';
export { isCredentialName, isSecret, isSecretName, isSetting } from './is-secret.js';
export { maskJsonText } from './mask-json-text.js';
export { MASK } from './masked-copy.js';
export { Redactor } from './redactor.js';
