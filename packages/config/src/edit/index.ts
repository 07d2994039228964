export { type ClientEntry, clientEntry } from './client-entry.js';
export { ConfigFile, type EntryChange } from './config-file.js';
export { EntryFile } from './entry-file.js';
export { MemberEditor } from './member-editor.js';
export { type MovedSecrets, type MoveSecretsOptions, moveSecrets } from './move-secrets.js';
export { TextFile } from './text-file.js';
