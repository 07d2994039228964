import type * as z from 'zod';

/**
 * The parameter of a function that parses a section. An object that is sure to be wrong is held to
 * the schema's input, so that the compiler names the mistake. All else passes: for `unknown` and
 * whatever else need not be an object, `Given` is inferred as plain `object`.
 */
export type SectionArgument<Given extends object, Schema extends z.ZodType> =
  true extends MayFit<Given, z.input<Schema>> ? Anything<Given> : Partial<z.input<Schema>>;

/** As wide as `unknown`, from which `Given` could not be inferred. */
type Anything<Given> = Given | NonNullable<unknown> | null | undefined;

/** Includes `true` if some member of `Given` may be some member of `Input`. Null is absence. */
type MayFit<Given, Input> = unknown extends Given | Input
  ? true
  : Given extends null | undefined
    ? true
    : Given extends readonly (infer Item)[]
      ? ItemsMayFit<Item, Input>
      : Given extends object
        ? FieldsMayFit<Given, Input>
        : Input extends Given
          ? true
          : Given extends Exclude<Input, object>
            ? true
            : false;

type ItemsMayFit<Item, Input> = Input extends readonly (infer Wanted)[]
  ? MayFit<Item | ([Item] extends [never] ? null : never), Wanted>
  : false;

type FieldsMayFit<Given, Input> = Input extends unknown
  ? [WrongKeys<Given, Input>] extends [never]
    ? true
    : false
  : never;

/** An index signature says nothing of which keys there are, so it is never wrong. */
type WrongKeys<Given, Input, Key = keyof Given> = string extends Key
  ? never
  : Key extends keyof Given & (string | number)
    ? `${Key}` extends keyof Input
      ? true extends MayFit<Given[Key], Input[`${Key}`]>
        ? never
        : Key
      : Key
    : never;
