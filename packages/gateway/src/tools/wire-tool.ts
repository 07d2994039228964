import type { JsonObject, ListedTool } from '@toolyard/core';
import { parseJson, stringifyJson } from '@toolyard/core/json';
import { hasValidHeaderMarks, MODERN_REVISION } from '@toolyard/mcp/protocol';
import { taskSupportOf } from '@toolyard/sdk';
import { DESCRIBED } from '../repair/common-members.js';
import type { Note } from '../repair/repair-log.js';
import { changed, members, objectOf, oneOf, prose } from '../repair/rules.js';
import { schemaMembers } from './object-schema.js';
import type { OutputSchema, OutputSchemas } from './output-schemas.js';

/** The first revision with output schemas and structured content. */
export const STRUCTURED_SINCE = '2025-06-18';

/** A hint of another type is not converted, since clients skip their approval on the word of one. */
const hint = oneOf(true, false);

const toolMembers = members({
  ...DESCRIBED,
  inputSchema: objectOf((schema, note) => withValidMarks(schemaMembers(schema, note), note)),
  annotations: objectOf(
    members({
      title: prose,
      readOnlyHint: hint,
      destructiveHint: hint,
      idempotentHint: hint,
      openWorldHint: hint,
    }),
  ),
});

/** One tool as clients are shown it. Stock clients refuse a whole list over one odd member. */
export class WireTool {
  /** Its definition without an output schema. */
  readonly plain: JsonObject;
  readonly taskSupport: 'optional' | 'required' | undefined;
  readonly #given: JsonObject | undefined;
  readonly #schemas: OutputSchemas;
  readonly #note: Note;
  #output: Promise<OutputSchema | undefined> | undefined;

  constructor(listed: ListedTool, schemas: OutputSchemas, note: Note) {
    this.plain = changed(toolMembers(listed, note), {
      extension: undefined,
      originalName: undefined,
      outputSchema: undefined,
      // What a client is told of tasks depends on the client.
      execution: undefined,
    });
    this.taskSupport = taskSupportOf(listed);
    this.#given = listed.outputSchema;
    this.#schemas = schemas;
    this.#note = note;
  }

  async definition(revision: string, taskSupport?: string): Promise<JsonObject> {
    const outputSchema = (await this.output(revision))?.schema;
    const execution = taskSupport && { taskSupport };
    return outputSchema || execution
      ? changed(this.plain, { outputSchema, execution })
      : this.plain;
  }

  /** The output schema that clients of the revision are shown. There is no wait if the tool has none. */
  output(revision: string): Promise<OutputSchema | undefined> | undefined {
    const given = this.#given;
    if (!given || revision < STRUCTURED_SINCE) return undefined;
    // Before 2026-07-28 only an object could be described.
    if (revision !== MODERN_REVISION && given.type !== 'object') return undefined;
    this.#output ??= this.#schemas.prepare(given, this.#note).catch((error: unknown) => {
      this.#output = undefined;
      throw error;
    });
    return this.#output;
  }
}

/** On HTTP the 2.x client hides a tool that marks an argument for a header against the rules. */
function withValidMarks(schema: JsonObject, note: Note): JsonObject {
  if (hasValidHeaderMarks(schema)) return schema;
  note('its "x-mcp-header" marks broke the rules of MCP, and are left out');
  const text = stringifyJson(schema, (key, value) => (key === 'x-mcp-header' ? undefined : value));
  return Object(parseJson(text));
}
