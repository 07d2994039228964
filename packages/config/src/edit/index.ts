export { type ClientEntry, clientEntry } from './client-entry.js';
export { type Change, ConfigFile, type ConfigFileOptions } from './config-file.js';
export type { Editor } from './editor.js';
export { jsonEditor } from './json-editor.js';
export { MemberEditor } from './member-editor.js';
export { type MovedSecrets, type MoveSecretsOptions, moveSecrets } from './move-secrets.js';
export { TextFile } from './text-file.js';
export { tomlEditor } from './toml-editor.js';
export { yamlEditor } from './yaml-editor.js';
