export { type ArgumentCheck, compileArgumentCheck } from './argument-check.js';
export { compileSchema, type SchemaCheck, type SchemaOptions } from './compile-schema.js';
export { type ConvertOptions, convertArguments } from './convert-arguments.js';
export { resolveSchemaRef } from './json-pointer.js';
export type { SchemaProblem } from './schema-problems.js';
