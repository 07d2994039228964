export { type BuiltinOptions, builtin } from './builtin.js';
export type { BuiltinContext, BuiltinDefinition, BuiltinServer } from './definition.js';
export { type ServeBuiltinOptions, serveBuiltin } from './serve-builtin.js';
