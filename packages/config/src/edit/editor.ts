/** Changes the text of a file in one syntax, and keeps all its comments. */
export interface Editor {
  /** The data as it is written, or `undefined` if the text is not sound in this syntax. */
  read(text: string): unknown;
  /** Makes the text say `value`, which is what `read` gave with some parts changed. */
  write(text: string, value: unknown): string;
}

/** An editor for the syntaxes of Toolyard's own config, whose entries can be renamed. */
export interface RenamingEditor extends Editor {
  /** Gives the member at this path another name. */
  rename(text: string, path: readonly string[], name: string): string;
}
