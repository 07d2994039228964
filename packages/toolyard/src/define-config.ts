import type { Transport } from '@toolyard/core';
import type { CheckedEntry, EntryFields } from '@toolyard/sdk';
import type { builtin } from '@toolyard/transport-builtin';
import type { frontend } from '@toolyard/transport-frontend';
import type { streamableHttp } from '@toolyard/transport-http';
import type { inlinePython } from '@toolyard/transport-inline-python';
import type { openApi } from '@toolyard/transport-openapi';
import type { platform } from '@toolyard/transport-platform';
import type { legacySse } from '@toolyard/transport-sse';
import type { stdio } from '@toolyard/transport-stdio';
import type * as z from 'zod';
import type { SectionName, SectionOf } from './sections/table.js';

type FieldsOf<Make extends (options: never) => Transport> = EntryFields<ReturnType<Make>>;

// Where `type` is optional, it follows from `cmd`, `uri` or `code`.
interface StdioEntry extends FieldsOf<typeof stdio> {
  type?: 'stdio';
}
interface HttpEntry extends FieldsOf<typeof streamableHttp> {
  type?: 'streamable_http';
}
interface SseEntry extends FieldsOf<typeof legacySse> {
  type: 'legacy_sse';
}
interface OpenApiEntry extends FieldsOf<typeof openApi> {
  type: 'openapi';
}
interface PythonEntry extends FieldsOf<typeof inlinePython> {
  type?: 'inline_python';
}
interface BuiltinEntry extends FieldsOf<typeof builtin> {
  type: 'builtin';
}
interface PlatformEntry extends FieldsOf<typeof platform> {
  type: 'platform';
}
interface FrontendEntry extends FieldsOf<typeof frontend> {
  type: 'frontend';
}

type Entry =
  | StdioEntry
  | HttpEntry
  | SseEntry
  | OpenApiEntry
  | PythonEntry
  | BuiltinEntry
  | PlatformEntry
  | FrontendEntry
  | CheckedEntry;

type MapEntry = Entry & { name?: string };
type ListEntry = Entry & { name: string };

type InputOf<Section> = Section extends { schema: infer Schema } ? z.input<Schema> : never;
type Written<Name> = InputOf<SectionOf<Name & SectionName>>;
type TopKey<Name> = Name extends `${infer Group}.${string}` ? Group : Name;
type SubKey<Name, Group extends string> = Name extends `${Group}.${infer Key}` ? Key : never;

/** The table's sections as a config nests them: `guards.env` is `env` in `guards`. */
type Sections = {
  [Top in TopKey<SectionName>]?: Top extends SectionName
    ? Written<Top>
    : { [Key in SubKey<SectionName, Top>]?: Written<`${Top}.${Key}`> };
};

/** What `toolyard.yaml` may hold, in Toolyard's own spelling. */
export interface ToolyardConfig extends Sections {
  /** The version of the format. */
  version?: 1;
  // With an array in this union, the compiler would report a map's mistakes here and not at the field.
  /** The extensions by name, or as a list. One of a third party's type comes from `defineEntry`. */
  extensions?: Readonly<Record<string, MapEntry>> | ArrayLike<ListEntry>;
}

/** Has the compiler check a config for `createToolyard`, and returns it as it is. */
export function defineConfig(config: ToolyardConfig): ToolyardConfig {
  return config;
}
