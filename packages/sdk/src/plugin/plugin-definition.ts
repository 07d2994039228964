import type { JsonObject, ToolAnnotations } from '@toolyard/core';
import type { FromSchema } from './from-schema.js';
import type { PluginContext, PluginSetupContext } from './plugin-context.js';

/** A manifest without `run`, written in code. Times are in seconds. */
export interface PluginDeclaration {
  name?: string;
  version?: string;
  api?: 1;
  description?: string;
  title?: string;
  not_for?: string;
  annotations?: ToolAnnotations;
  input?: JsonObject;
  output?: JsonObject;
  errors?: Record<string, { code: number; retry?: boolean; message?: string }>;
  requires?: {
    config?: readonly string[];
    services?: readonly string[];
    plugins?: Record<string, string>;
  };
  needs?: Record<string, string>;
  limits?: { timeout?: number; memory_mb?: number; concurrency?: number };
}

type Listed<Declared, Key extends string> = Declared extends {
  requires: Record<Key, readonly (infer Name extends string)[]>;
}
  ? Name
  : never;

type ArgsOf<Declared> = Declared extends { input: infer Schema } ? FromSchema<Schema> : JsonObject;

type ValueOf<Declared> = Declared extends { output: infer Schema }
  ? FromSchema<Schema, false>
  : unknown;

type ContextOf<Declared> = PluginContext<
  Listed<Declared, 'config'>,
  Listed<Declared, 'services'>,
  Declared extends { requires: { plugins: infer Ranges } } ? keyof Ranges & string : never,
  Declared extends { errors: infer Errors } ? keyof Errors & string : never
>;

/** The function that serves a call, typed by its declaration. */
export type PluginHandler<Declared> = (
  args: ArgsOf<Declared>,
  context: ContextOf<Declared>,
) => ValueOf<Declared> | Promise<ValueOf<Declared>>;

/** What runs when a process of the plugin starts and before it ends. */
export interface PluginHooks<Declared> {
  setup?(
    context: PluginSetupContext<Listed<Declared, 'config'>, Listed<Declared, 'services'>>,
  ): unknown;
  teardown?(): unknown;
}

/** A module's default export that also carries its declaration and hooks. */
export type PluginDefinition<Declared = PluginDeclaration> = PluginHandler<Declared> &
  PluginHooks<Declared> & { readonly manifest: Declared };
