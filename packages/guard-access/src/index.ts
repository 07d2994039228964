export { type AccessControl, type AccessControlOptions, accessControl } from './access-control.js';
export type { Ask, AskRequest } from './ask.js';
export { accessControlFromConfig, accessSection, type BuiltAccess } from './from-config.js';
export type { PendingChange } from './pins/pending-change.js';
export type { AccessRules } from './rules.js';
