import {
  type ExtensionManager,
  type ManagerOptions,
  parseSection,
  type SecretStore,
  type Store,
  ToolyardError,
} from '@toolyard/core';
import { findMask } from '@toolyard/core/secrets';
import type * as z from 'zod';

/** What the host gives to every section. A section may ask for more. */
export interface SectionContext {
  /** Where relative paths start. Default: the working directory. */
  baseFolder?: string;
  /** Where variables are looked up. Default: the process's environment. */
  environment?: Readonly<Record<string, string | undefined>>;
  /** Asked for the variables that the environment lacks. Default: none. */
  secrets?: Pick<SecretStore, 'get'>;
  /** Where state is kept. Default: the manager's store. */
  store?: Store;
}

/** The parts that a section adds to a manager, and the hooks that a reload needs. */
export interface BuiltSection
  extends Pick<
    ManagerOptions,
    'transports' | 'guards' | 'middleware' | 'launchers' | 'container' | 'sandbox' | 'model'
  > {
  /** What is wrong with the section, but does not keep the rest of it from working. */
  errors?: readonly string[];
  /** Called once the parts are in use. It changes what this build shares with the one before it. */
  commit?(manager: ExtensionManager): void;
  /** Called when this build is replaced, is not used after all, or its manager has closed. */
  close?(): void | Promise<void>;
}

/** A section of the config, as the package that owns it states it. */
export interface Section<
  Schema extends z.ZodType = z.ZodType,
  Built extends BuiltSection = BuiltSection,
  Context = SectionContext,
> {
  /** Its key in the config, such as `policy`, or `guards.env` for a subsection. */
  readonly name: string;
  /** What may be written there. It also takes `undefined`, for a config without the section. */
  readonly schema: Schema;
  /** Checks the section as it was written, or throws `CONFIG_INVALID` naming each field. */
  parse(raw: unknown): z.output<Schema>;
  /**
   * Makes the parts. At a reload, `running` is the build in use, whose state it may share. It must
   * not change that state before `commit`, because another section may yet fail the reload.
   */
  build(settings: z.output<Schema>, context: Context, running?: Built): Built | Promise<Built>;
}

/** States a section. Unless it has a `parse` of its own, its schema parses it, and null is absence. */
export function defineSection<
  Schema extends z.ZodType,
  Built extends BuiltSection,
  Context = SectionContext,
>(
  section: Omit<Section<Schema, Built, Context>, 'parse'> & {
    parse?(raw: unknown): z.output<Schema>;
  },
): Section<Schema, Built, Context> {
  // zod does not infer that a schema is a ZodType of its own output.
  const schema = section.schema as z.ZodType<z.output<Schema>>;
  const parse = (raw: unknown): z.output<Schema> => {
    const mask = findMask(raw, [section.name]);
    if (mask) throw new ToolyardError('CONFIG_INVALID', mask.message);
    return parseSection(section.name, schema, raw ?? undefined);
  };
  return { parse, ...section };
}
