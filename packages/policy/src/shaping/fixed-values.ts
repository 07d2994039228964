import {
  type Attachment,
  isJsonObject,
  type JsonObject,
  type ToolCall,
  ToolyardError,
} from '@toolyard/core';
import { keepExactNumbers } from '@toolyard/core/json';
import { isCredentialName, MASK } from '@toolyard/core/secrets';
import {
  expandVariables,
  findReferences,
  unescapeLiterals,
  type VariableSources,
} from '@toolyard/core/variables';
import { convertArguments } from '@toolyard/sdk/schema';
import type { Shape } from './shape.js';
import type { ShapingContext } from './shaping-context.js';
import type { Rule } from './shaping-schema.js';

const MOST_PUBLIC_VALUES = 1000;

/** The values of fixed arguments. Variables are looked up for each call, so a new secret needs no reload. */
export class FixedValues {
  readonly #sources: VariableSources;
  /** Values that are no secrets, and that a list has anyway. */
  readonly #public = new Set<string>();
  #attachment: Attachment | undefined;

  constructor(rules: ReadonlyMap<string, Rule>, { environment, secrets }: ShapingContext) {
    this.#sources = { environment: environment ?? globalThis.process?.env ?? {}, secrets };
    for (const [key, { fixed }] of rules) {
      const own = referencesIn(fixed).find(({ source }) => source === 'caller');
      if (!own) continue;
      const message = `shaping.${key}.fixed is the same for all callers, so it cannot hold ${own.text}. Use \${env:${own.name}}.`;
      throw new ToolyardError('CONFIG_INVALID', message);
    }
  }

  attach(attachment: Attachment): void {
    this.#attachment = attachment;
  }

  hasVariables(value: unknown): boolean {
    return referencesIn(value).length > 0;
  }

  /** Whether a caller sent just what the config spells out. It cannot test a guess at a secret. */
  isWritten(fixed: JsonObject, name: string, sent: unknown): boolean {
    if (!Object.hasOwn(fixed, name) || isCredentialName(name)) return false;
    if (credentialsIn(fixed[name], name).length > 0) return false;
    if (this.hasVariables(fixed[name])) return false;
    return JSON.stringify(fixed[name]) === JSON.stringify(sent);
  }

  /** The arguments to add to a call. */
  async resolve({ key, fixed, defaults }: Shape, call: ToolCall): Promise<JsonObject> {
    const values: [string, unknown][] = [];
    for (const [name, written] of Object.entries(fixed)) {
      const value = await this.#expand(written, `shaping.${key}.fixed.${name}`, call);
      for (const credential of credentialsIn(value, name))
        if (typeof credential === 'string') this.#conceal(credential, call);
      values.push([name, value]);
    }
    const given = keepExactNumbers(fixed, Object.fromEntries(values));
    // A variable is always text, as is a long integer in a config, where the tool may want a number.
    const typed = convertArguments(given, call.tool.inputSchema, { digitsLost: true });
    return keepExactNumbers(typed, { ...defaults, ...typed });
  }

  /** A tool that fails often quotes the argument that it could not use. */
  maskedIfFailed<Result extends JsonObject>(result: Result, { fixed, shown }: Shape): Result {
    if (!result?.isError || Object.keys(fixed).length === 0) return result;
    return this.#masked(result, shown.extension);
  }

  #masked<Value>(value: Value, extension: string): Value {
    return this.#attachment?.manager.redact(value, { wordsOf: extension, callers: false }) ?? value;
  }

  #isUnmasked(value: string, { tool }: ToolCall): boolean {
    return value.length > 3 && this.#masked(value, tool.extension) !== MASK;
  }

  /** Only a new value is given to the manager, since each has its index of secrets made again. */
  #conceal(value: string, call: ToolCall): void {
    if (this.#isUnmasked(value, call)) this.#attachment?.conceal?.(value, call.tool.extension);
  }

  /** Makes a copy, so that a tool in this process cannot change the value for later calls. */
  async #expand(value: unknown, field: string, call: ToolCall): Promise<unknown> {
    const expand = (member: unknown) => this.#expand(member, field, call);
    if (typeof value === 'string') return this.#expandText(value, field, call);
    if (Array.isArray(value)) return keepExactNumbers(value, await Promise.all(value.map(expand)));
    if (!isJsonObject(value)) return value;
    const members = Object.entries(value).map(async ([key, member]) => [key, await expand(member)]);
    return keepExactNumbers(value, Object.fromEntries(await Promise.all(members)));
  }

  /** Only `${env:NAME}` counts, since an argument may well hold a script or template with `${name}`. */
  async #expandText(text: string, field: string, call: ToolCall): Promise<string> {
    const conceal = (value: string) => this.#conceal(value, call);
    const sources = { ...this.#sources, redactor: { conceal } };
    let expanded = '';
    let end = 0;
    for (const reference of findReferences(text, 'explicit')) {
      const value = await expandVariables(reference.text, field, sources);
      if (this.#isUnmasked(value, call) && !this.#isListed(value, call)) conceal(value);
      expanded += unescapeLiterals(text.slice(end, reference.index)) + value;
      end = reference.index + reference.text.length;
    }
    return expanded + unescapeLiterals(text.slice(end));
  }

  /** To mask a setting that a definition has too, such as one of its choices, would break its pin. */
  #isListed(value: string, call: ToolCall): boolean {
    if (this.#public.has(value)) return true;
    const tools = [...(this.#attachment?.knownTools(call).values() ?? [])];
    if (!tools.some((tool) => JSON.stringify(tool).includes(value))) return false;
    if (this.#public.size >= MOST_PUBLIC_VALUES) this.#public.clear();
    this.#public.add(value);
    return true;
  }
}

/** The passwords and tokens in a value, at any depth, as the names of its members tell. */
function credentialsIn(value: unknown, name: string): unknown[] {
  if (typeof value !== 'object' || !value) return isCredentialName(name) ? [value] : [];
  return Object.entries(value).flatMap(([key, member]) =>
    credentialsIn(member, Array.isArray(value) ? name : key),
  );
}

function referencesIn(value: unknown): ReturnType<typeof findReferences> {
  if (typeof value === 'string')
    return value.includes('${') ? findReferences(value, 'explicit') : [];
  return typeof value === 'object' && value ? Object.values(value).flatMap(referencesIn) : [];
}
