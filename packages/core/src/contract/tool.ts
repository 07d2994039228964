/** A JSON object whose members are not known ahead. */
export type JsonObject = { [member: string]: unknown };

/** An object that is handed in, such as arguments. Unlike with `JsonObject`, an interface passes. */
export interface JsonObjectLike {
  // biome-ignore lint/suspicious/noExplicitAny: no other index signature takes an interface, and the members of `object` cannot be read
  [member: string]: any;
  /** These keep out arrays, maps and promises. */
  [Symbol.iterator]?: never;
  [Symbol.toStringTag]?: never;
}

/** What a tool says about its own effects. These are hints from the extension, not guarantees. */
export interface ToolAnnotations extends JsonObject {
  title?: string;
  readOnlyHint?: boolean;
  destructiveHint?: boolean;
  idempotentHint?: boolean;
  openWorldHint?: boolean;
}

/** What any tool may declare in `_meta` for the packages that search, plan and retry. */
export interface ToolMeta extends JsonObject {
  /** For each input, the output that may supply it, as `extension.tool.field`. */
  'toolyard/needs'?: Record<string, string>;
  /** What the tool should not be chosen for. */
  'toolyard/not_for'?: string;
  /** The semantic version of this definition. */
  'toolyard/version'?: string;
  /** The original name of the tool, in the same extension, of which this is another version. */
  'toolyard/version_of'?: string;
  /** The names of the errors (see `ResultMeta`) after which the call may be made again. */
  'toolyard/retryable'?: string[];
  /** Keeps the tool off every list, so that only a redirect by middleware reaches it. */
  'toolyard/hidden'?: boolean;
  /** Why the tool cannot run now. It is on no list, and a call meets middleware as `UNAVAILABLE`. */
  'toolyard/unavailable'?: string;
  /** On a tool that a facade lists under a new name: the public name that guards and middleware see. */
  'toolyard/renamed_from'?: string;
  /** The only tenants for whom the tool exists. The host itself always has it. */
  'toolyard/tenants'?: string[];
}

/** A tool as its extension defines it, in MCP's shape. Unknown members pass through. */
export interface Tool extends JsonObject {
  name: string;
  title?: string;
  description?: string;
  inputSchema: JsonObject;
  outputSchema?: JsonObject;
  annotations?: ToolAnnotations;
  _meta?: ToolMeta;
}

/** A tool in the merged list. It is frozen, and stays the same object until it changes. */
export interface ListedTool extends Tool {
  /** The public name, by which the tool is called. */
  name: string;
  /** The name of the extension that owns it. */
  extension: string;
  /** The name that the extension gave it. */
  originalName: string;
}

/** One part of a result, of any kind. After `isKnownContent`, it narrows on `type`. */
export interface Content extends JsonObject {
  type: string;
  text?: string;
  /** Base64, for images and audio. */
  data?: string;
  mimeType?: string;
}

/** What a request may say in `_meta`. */
export interface RequestMeta extends JsonObject {
  /** The caller's tenant, as a builtin server is told it. What a caller puts here is replaced. */
  'toolyard/tenant'?: string;
  /** Whose instance it is, as a builtin server with `per` is told it. It is replaced in the same way. */
  'toolyard/owner'?: { per: string; tenant?: string; id?: string; session?: string };
}

/** What a result may say in `_meta`. */
export interface ResultMeta extends JsonObject {
  /** The declared error of an `isError` result: 1xxx the caller's, 2xxx the tool's, 3xxx outside. */
  'toolyard/error'?: { name: string; code: number };
  /** What the call used, such as `cpuMs` and `memoryBytes`, for the call record. */
  'toolyard/usage'?: Record<string, number>;
  /** Set when another tool answered in place of the one that was called. */
  'toolyard/served_by'?: { tool: string; reason: string };
  /** Set when the result was cut. `next` is the arguments of `read_result` for what follows. */
  'toolyard/truncated'?: {
    totalChars?: number;
    next?: { handle: string; part: number; offset: number };
  };
  /** Why a script of code mode failed, and at which of its lines. */
  'toolyard/script'?: { message: string; line?: number };
  /** The `ToolyardError` that a gateway turned into this `isError` result. */
  'toolyard/failure'?: {
    code: string;
    extension?: string;
    retryAfterMs?: number;
    suggestions?: string[];
    /** For `AUTH_REQUIRED`: the credentials that the caller lacks or that were refused, or that it needs a login, and where. */
    missing?: string[];
    refused?: string[];
    login?: boolean;
    url?: string;
  };
  /** Set by a gateway on a resource whose URI several extensions list: which answered, among which. */
  'toolyard/read_from'?: { extension: string; among: readonly string[] };
}

/** What a tool that ran gives back, in MCP's shape. Unknown members pass through. */
export interface ToolResult extends JsonObject {
  content: Content[];
  structuredContent?: unknown;
  /** True when the tool ran and failed. */
  isError?: boolean;
  _meta?: ResultMeta;
}
