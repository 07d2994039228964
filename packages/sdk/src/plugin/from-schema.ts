type Flat<Value> = { [Key in keyof Value]: Value[Key] };

type RequiredKeys<Schema> = Schema extends { required: readonly (infer Key)[] } ? Key : never;

type DefaultedKeys<Properties> = {
  [Key in keyof Properties]: Properties[Key] extends { default: unknown } ? Key : never;
}[keyof Properties];

type Members<Properties, Present, Filled extends boolean> = Flat<
  {
    -readonly [Key in keyof Properties & Present]: FromSchema<Properties[Key], Filled>;
  } & {
    -readonly [Key in Exclude<keyof Properties, Present>]?: FromSchema<Properties[Key], Filled>;
  }
>;

type ObjectOf<Schema, Filled extends boolean> = Schema extends { properties: infer Properties }
  ? Members<
      Properties,
      RequiredKeys<Schema> | (Filled extends true ? DefaultedKeys<Properties> : never),
      Filled
    >
  : Record<string, unknown>;

interface Types<Schema, Filled extends boolean> {
  string: string;
  number: number;
  integer: number;
  boolean: boolean;
  null: null;
  array: Schema extends { items: infer Item } ? FromSchema<Item, Filled>[] : unknown[];
  object: ObjectOf<Schema, Filled>;
}

type Named<Name, Schema, Filled extends boolean> = Name extends keyof Types<Schema, Filled>
  ? Types<Schema, Filled>[Name]
  : unknown;

/**
 * The type that a literal JSON Schema describes; `unknown` where it cannot be told, as for `$ref`.
 * With `Filled` (the default), members that have a `default` count as present.
 */
export type FromSchema<Schema, Filled extends boolean = true> = Schema extends {
  const: infer Value;
}
  ? Value
  : Schema extends { enum: readonly (infer Value)[] }
    ? Value
    : Schema extends { type: infer Name }
      ? Named<Name extends readonly (infer One)[] ? One : Name, Schema, Filled>
      : Schema extends { anyOf: readonly (infer Option)[] } | { oneOf: readonly (infer Option)[] }
        ? FromSchema<Option, Filled>
        : unknown;
