import type { CommonConfig, JsonObject, Transport } from '@toolyard/core';

/**
 * The fields that an entry of this transport may have, but for `type` and `name`: the common ones,
 * and its own as its schema takes them. A plain `Transport` says nothing of its own, so any pass.
 */
export type EntryFields<Of extends Transport> = Omit<CommonConfig, 'type' | 'name'> &
  (Of extends Transport<unknown, infer Input> ? OwnFields<Input> : never);

// zod describes an object with no fields as one in which every field is `never`.
type OwnFields<Input> = unknown extends Input
  ? JsonObject
  : {
      [Key in keyof Input as Input[Key] extends never
        ? never
        : Exclude<Key, 'type' | 'name'>]: Input[Key];
    };

/** An entry that `defineEntry` has made. `defineConfig` takes one of any type. */
export type CheckedEntry = Omit<CommonConfig, 'type' | 'name'> & {
  /** The transport's type. Only the compiler sees the mark on it. */
  type: string & { readonly checkedBy: 'defineEntry' };
};

/**
 * Makes an entry of the transport's type, with fields that the compiler checks against its schema.
 * It needs a `name` unless it stands in a map of extensions.
 */
export function defineEntry<Of extends Transport, Name extends string = never>(
  transport: Of,
  fields: NoInfer<EntryFields<Of>> & { name?: Name },
): CheckedEntry & JsonObject & ([Name] extends [never] ? unknown : { name: string });
export function defineEntry(transport: Transport, fields: object): JsonObject {
  return { ...fields, type: transport.type };
}
