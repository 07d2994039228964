import type { Places } from '../places.js';
import type { Warn } from '../problems.js';
import type { Tree } from '../syntax/tree.js';
import type { Dialect } from './dialect.js';

/** What the fields of one entry are read against. */
export interface Scope {
  dialect: Dialect;
  places: Places;
  /** VS Code's `inputs`, by id. */
  inputs: ReadonlyMap<string, Tree>;
  /** LibreChat's `customUserVars` of this entry. */
  userVariables?: Tree;
  /** The whole file, for the settings that hold for all of its entries. */
  root?: Tree;
  /** Whether the host has a transport of its own for a type. It may, if the file has `transports`. */
  serves?(type: string): 'yes' | 'no' | 'maybe';
  warn: Warn;
}
