import type { CallOptions } from './call.js';
import type { JsonObjectLike, ToolResult } from './tool.js';

declare global {
  /**
   * The tools whose calls the compiler checks, each as `name: { input: …; output: … }`.
   * `toolyard types` writes them. While there is none, `callTool` takes any name and arguments.
   */
  interface ToolyardTools {}
}

type Empty = Record<never, never>;
type Declared = keyof ToolyardTools;
type Part<Name extends Declared, Key extends string> = ToolyardTools[Name] extends {
  [_ in Key]: infer Type;
}
  ? Type
  : unknown;

/** The compiler decides this before it looks at any call, so a program without declarations has plain types. */
type IfDeclared<Checked, Plain> = [Declared] extends [never] ? Plain : Checked;

/**
 * The name that `callTool` takes. A literal must be declared. A `string`, or a template such as
 * `files__${string}`, may be any tool.
 */
export type TypedToolName<Name extends string, Given> = IfDeclared<
  Name extends Declared
    ? WithArguments<Name, Given>
    : Empty extends Record<Name, 1>
      ? Name
      : Declared,
  string
>;

/** Refuses the name of a tool that needs arguments, if there are none. `any` counts as some. */
type WithArguments<Name extends Declared, Given> = [Given] extends [undefined]
  ? unknown extends Given
    ? Name
    : Empty extends Part<Name, 'input'>
      ? Name
      : 'a tool that needs no arguments'
  : Name;

// With their index signatures, these tables let a function of plain types stand in for `callTool`.
type Inputs = { [Name in Declared]: Part<Name, 'input'> } & {
  [name: string]: JsonObjectLike | undefined;
};
type Results<Fields> = { [Name in Declared]: DeclaredResult<Part<Name, 'output'>, Fields> } & {
  [name: string]: ToolResult;
};

/**
 * The arguments that `callTool` takes. The second half adds nothing, but makes the compiler note in
 * `Given` that there are some. A rest parameter would refuse stand-ins that take fewer parameters.
 */
export type TypedArguments<Name extends string, Given> = IfDeclared<
  Inputs[Name] | (Given extends never ? Given : never),
  JsonObjectLike
>;

/** The options that `callTool` takes, with a note in `Fields` of whether they trim the result. */
export type TypedCallOptions<Fields> = IfDeclared<CallOptions & { fields?: Fields }, CallOptions>;

/** What `callTool` gives for this tool. */
export type TypedResult<Name extends string, Fields> = IfDeclared<
  Results<Fields>[Name],
  ToolResult
>;

/** Neither a failure nor a result that `fields` has trimmed need have what the output schema requires. */
type DeclaredResult<Output, Fields> = unknown extends Output
  ? ToolResult
  : ToolResult &
      (
        | {
            isError?: false;
            structuredContent?: [Fields] extends [undefined] ? Output : Partly<Output>;
          }
        | { isError: true; structuredContent?: Partly<Output> }
      );

type Partly<Data> = Data extends readonly (infer Item)[]
  ? Partly<Item>[]
  : Data extends object
    ? { [Key in keyof Data]?: Partly<Data[Key]> }
    : Data;
