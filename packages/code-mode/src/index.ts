export { type CodeModeOptions, codeMode } from './code-mode.js';
export type { ScriptLimits } from './limits.js';
export type { ScriptCall, ScriptLine } from './script-calls.js';
export { codeModeSection } from './section.js';
