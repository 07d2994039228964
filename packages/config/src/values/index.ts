export {
  callerReferencesOf,
  isFreeText,
  maskSecrets,
  plainText,
  referencesOf,
  SCHEME,
} from './entry-values.js';
export { hiddenValues, type Value, valueAt, valuesOf, withValues } from './values.js';
