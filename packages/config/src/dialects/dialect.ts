/** What one client's files look like, and how their entries are to be understood. */
export interface Dialect {
  /** The client's name in messages. */
  title: string;
  /** The top-level key under which it lists its servers. */
  listing: string;
  /** Matches the paths of its files, written with forward slashes. */
  path?: RegExp;
  /** Top-level keys that give its files away. */
  settings?: readonly string[];
  /** Keys of an entry that give its files away, with a dot before a nested one. */
  fields?: readonly string[];
  /** A spelling of `type` that gives its files away as `fields` do. */
  typeName?: string;
  /** Set if only `fields` told the client, which people also copy from one client to another. */
  isDoubtful?: boolean;
  /**
   * Which `$` forms are variables, beside `${env:NAME}`: Toolyard's own; none; `${NAME}` and
   * `$NAME`; or `${NAME}` and those `$NAME` that can hardly be anything else.
   */
  variables: 'native' | 'none' | 'all' | 'likely';
  /** Whether `{env:NAME}` and `{file:path}` are references. */
  bareBraces?: boolean;
  timeoutUnit: 's' | 'ms' | 'unclear';
  /** Whether an entry may use the HTTP+SSE transport, by its type or with a bare URL. */
  allowsSse?: boolean;
  /** The redirect of its OAuth logins. Without a port, it has no fixed one. */
  redirect?: string;
  /** Top-level keys that mean something else to this client than to Toolyard. */
  ownKeys?: readonly string[];
}
