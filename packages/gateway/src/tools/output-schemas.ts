import { createHash } from 'node:crypto';
import { type JsonObject, ToolyardError } from '@toolyard/core';
import { compileSchema, type SchemaCheck } from '@toolyard/sdk/schema';
import type { Note } from '../repair/repair-log.js';
import { changed } from '../repair/rules.js';
import { schemaMembers } from './object-schema.js';

const DRAFT_07 = 'http://json-schema.org/draft-07/schema#';
const DRAFT_2020 = 'https://json-schema.org/draft/2020-12/schema';
/** The 2.x client refuses to call a tool whose schema names any other dialect. */
const KNOWN_DIALECT =
  /^https?:\/\/json-schema\.org\/(draft-0[67]|draft\/(2019-09|2020-12))\/schema#?$/;
/** Without these, a schema means the same in draft-07 as in the later dialects. */
const DIALECTS_DIFFER =
  /"(prefixItems|additionalItems|unevaluated\w+|dependent\w+|m(in|ax)Contains|\$(dynamic|recursive)\w+)":|"items":\[/;
const MOST_IDS = 1000;

/** An output schema that the stock clients can compile. */
export interface OutputSchema {
  schema: JsonObject;
  /** What a stock client would have against the data, if anything. `isModern` leaves out the 1.x client. */
  problemWith(data: unknown, isModern: boolean): string | undefined;
}

/** Prepares output schemas for the stock clients, which throw if one will not compile or is not met. */
export class OutputSchemas {
  /** A digest of the schema that each `$id` has stood for. */
  readonly #ids = new Map<string, string>();

  /** Once `mostIds` are claimed, further schemas lose their `$id`. */
  constructor(private readonly mostIds = MOST_IDS) {}

  /** Gives `undefined` for a schema that clients cannot be shown. */
  async prepare(given: JsonObject, note: Note): Promise<OutputSchema | undefined> {
    let schema = schemaMembers(given, note);
    if (schema.$async !== undefined) schema = changed(schema, { $async: undefined });
    if (schema.$id !== undefined && !this.#claimId(schema)) {
      note('the "$id" of its output schema is left out, since another schema may have it');
      schema = changed(schema, { $id: undefined });
    }
    const declared = schema.$schema;
    if (typeof declared === 'string' && !KNOWN_DIALECT.test(declared)) {
      note('its output schema named a dialect that clients lack, and now names one that they have');
      schema = changed(schema, { $schema: /draft-0/.test(declared) ? DRAFT_07 : DRAFT_2020 });
    }
    const isDistinct = partsWithGlobalIds(schema).every((part) => this.#claimId(part));
    const prepared = isDistinct ? await compiled(schema) : undefined;
    if (!prepared) note('its output schema is left out, because clients could not compile it');
    return prepared;
  }

  /** Clients keep the first schema of an `$id` for good, and check the results of other tools against it. */
  #claimId(schema: JsonObject): boolean {
    if (typeof schema.$id !== 'string') return false;
    const id = digest(schema.$id.replace(/#\/?$/, ''));
    const own = digest(JSON.stringify(schema));
    // Without a scheme, it may also be what a part of another schema is called.
    if (!URL.canParse(schema.$id) || schema.$id.includes('json-schema.org')) return false;
    if (!this.#ids.has(id) && this.#ids.size < this.mostIds) this.#ids.set(id, own);
    return this.#ids.get(id) === own;
  }
}

function partsWithGlobalIds(schema: JsonObject): JsonObject[] {
  const parts: JsonObject[] = [];
  JSON.stringify(schema, function (key, value: unknown) {
    if (key === '$id' && typeof value === 'string' && URL.canParse(value)) parts.push(this);
    return value;
  });
  return parts;
}

/** The 1.x client reads every schema as draft-07, and the 2.x client by its dialect. */
async function compiled(schema: JsonObject): Promise<OutputSchema | undefined> {
  const first = await checkOf({ ...schema, $schema: DRAFT_07 });
  const differs =
    !/draft-0/.test(String(schema.$schema)) && DIALECTS_DIFFER.test(JSON.stringify(schema));
  const second = differs ? await checkOf({ $schema: DRAFT_2020, ...schema }) : first;
  if (!first || !second) return undefined;
  return {
    schema,
    problemWith: (data, isModern) =>
      problemOf(second, data) ?? (differs && !isModern ? problemOf(first, data) : undefined),
  };
}

function checkOf(schema: JsonObject): Promise<SchemaCheck | undefined> {
  return compileSchema(schema, { strict: true }).catch((error: unknown) => {
    // A validator that would not load is no verdict on the schema.
    if (error instanceof ToolyardError && error.code === 'UNAVAILABLE') throw error;
    return undefined;
  });
}

function problemOf(check: SchemaCheck, data: unknown): string | undefined {
  try {
    const { problems } = check(data);
    return problems && (problems[0]?.message ?? 'it breaks a condition');
  } catch {
    // A check that runs out of time or stack here would do no better in the client.
    return 'it could not be checked within the limits';
  }
}

function digest(text: string): string {
  return createHash('sha256').update(text).digest('base64');
}
