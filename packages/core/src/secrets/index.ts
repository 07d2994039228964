export { findMask } from './find-mask.js';
export { isCredentialName, isSecret, isSecretName, isSetting } from './is-secret.js';
export { maskEscaped } from './mask-escaped.js';
export { MASK } from './masked-copy.js';
export { Redactor } from './redactor.js';
