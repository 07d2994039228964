export {
  AUTH_SCHEME,
  callerReferencesOf,
  isFreeText,
  maskEntrySecrets,
  referencesOf,
} from './entry-values.js';
export { maskedValues, type PlacedValue, valueAt, valuesOf, withValues } from './values.js';
