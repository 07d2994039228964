import { isDeepStrictEqual } from 'node:util';
import { isJsonObject, type JsonObject } from '@toolyard/core';
import { resolveSchemaRef } from '@toolyard/sdk/schema';
import type { PluginManifest } from '../manifest/manifest.js';
import { listOf, mapOf } from './subschemas.js';

type Side = 'input' | 'output';
type Schemas = Pick<PluginManifest, Side>;

const LOWER_BOUNDS = ['minimum', 'exclusiveMinimum', 'minLength', 'minItems', 'minProperties'];
const UPPER_BOUNDS = ['maximum', 'exclusiveMaximum', 'maxLength', 'maxItems', 'maxProperties'];
// Whether one of these admits all that another does cannot be told, so any change counts.
const OPAQUE = [
  ...['pattern', 'multipleOf', 'uniqueItems', 'contains', 'prefixItems', 'patternProperties'],
  ...['propertyNames', 'allOf', 'not', 'if', 'then', 'else', 'dependentRequired'],
  ...['dependentSchemas', 'dependencies'],
];

/** How `next` would break a caller that was written for `previous`. Empty when it would not. */
export function breakingChanges(previous: Schemas, next: Schemas): string[] {
  return (['input', 'output'] as const).flatMap((side) =>
    new Comparison(side, previous[side] ?? {}, next[side] ?? {}).changes(),
  );
}

/** What is sent must fit what is expected: old input the new schema, new output the old one. */
class Comparison {
  readonly #underWay = new Map<unknown, Set<unknown>>();

  constructor(
    private readonly side: Side,
    private readonly oldRoot: JsonObject,
    private readonly newRoot: JsonObject,
  ) {}

  changes(): string[] {
    return this.#compare(this.oldRoot, this.newRoot, this.side);
  }

  #compare(before: unknown, after: unknown, path: string): string[] {
    const partners = this.#underWay.get(before) ?? new Set();
    if (partners.has(after)) return [];
    this.#underWay.set(before, partners.add(after));
    const old = resolve(before, this.oldRoot);
    const next = resolve(after, this.newRoot);
    const changes = [...this.#values(old, next, path), ...this.#members(old, next, path)];
    if (this.#roles(old, next).expected.items) {
      changes.push(...this.#compare(old.items, next.items, `${path}[]`));
    }
    partners.delete(after);
    return changes;
  }

  #roles<Value>(old: Value, next: Value): { sent: Value; expected: Value } {
    return this.side === 'input' ? { sent: old, expected: next } : { sent: next, expected: old };
  }

  #values(old: JsonObject, next: JsonObject, path: string): string[] {
    const { sent, expected } = this.#roles(old, next);
    const beyond = (keyword: string, sign: number) =>
      keyword in expected && !(sign * Number(sent[keyword]) >= sign * Number(expected[keyword]));
    const changed = (keyword: string) =>
      Boolean(expected[keyword]) && !isDeepStrictEqual(sent[keyword], expected[keyword]);
    const broken = [
      ...(typesFit(sent, expected) ? [] : ['type']),
      ...(choicesFit(sent, expected) ? [] : ['const' in expected ? 'const' : 'enum']),
      ...LOWER_BOUNDS.filter((keyword) => beyond(keyword, 1)),
      ...UPPER_BOUNDS.filter((keyword) => beyond(keyword, -1)),
      ...OPAQUE.filter(changed),
      ...['anyOf', 'oneOf'].filter((keyword) => !this.#optionsFit(sent, expected, keyword)),
    ];
    const show = (value: unknown) => JSON.stringify(value)?.slice(0, 80) ?? 'none';
    return broken.map(
      (key) => `${path} changes ${key} from ${show(old[key])} to ${show(next[key])}`,
    );
  }

  #optionsFit(sent: JsonObject, expected: JsonObject, keyword: string): boolean {
    if (!expected[keyword]) return true;
    const fits = (one: unknown, option: unknown) =>
      (this.side === 'input' ? this.#compare(one, option, '') : this.#compare(option, one, ''))
        .length === 0;
    return listOf(sent.anyOf ?? sent.oneOf ?? [sent]).every((one) =>
      listOf(expected[keyword]).some((option) => fits(one, option)),
    );
  }

  #members(old: JsonObject, next: JsonObject, path: string): string[] {
    const { sent, expected } = this.#roles(old, next);
    const [before, after] = [mapOf(old.properties), mapOf(next.properties)];
    const input = this.side === 'input';
    const defaulted = (name: string) => 'default' in resolve(after[name], this.newRoot);
    const changes = listOf(expected.required)
      .map(String)
      .filter((name) => !listOf(sent.required).includes(name) && !defaulted(name))
      .filter((name) => input || name in after || !(name in before))
      .map((name) => `${path}.${name} is ${input ? 'now required' : 'no longer always present'}`);
    for (const name of Object.keys(before)) {
      if (name in after)
        changes.push(...this.#compare(before[name], after[name], `${path}.${name}`));
      else changes.push(`${path}.${name} is removed`);
    }
    const extra = expected.additionalProperties;
    if (isJsonObject(extra) && sent.additionalProperties !== false) {
      changes.push(
        ...this.#compare(old.additionalProperties, next.additionalProperties, `${path}.*`),
      );
    } else if (extra === false && input && old.additionalProperties !== false) {
      changes.push(`${path} no longer allows other members`);
    } else if (extra === false && !input) {
      const added = Object.keys(after).filter((name) => !(name in before));
      changes.push(...added.map((name) => `${path}.${name} is added where no others were allowed`));
    }
    return changes;
  }
}

function resolve(schema: unknown, root: JsonObject): JsonObject {
  return { ...mapOf(resolveSchemaRef(mapOf(schema).$ref, root)), ...mapOf(schema) };
}

function typesFit(sent: JsonObject, expected: JsonObject): boolean {
  if (!expected.type) return true;
  const allowed: unknown[] = [expected.type].flat();
  const types = sent.type ? [sent.type].flat() : choicesOf(sent)?.map(typeOf);
  const fits = (type: unknown) =>
    allowed.includes(type) || (type === 'integer' && allowed.includes('number'));
  return types?.every(fits) ?? false;
}

function typeOf(value: unknown): string {
  if (Number.isInteger(value)) return 'integer';
  return value === null ? 'null' : Array.isArray(value) ? 'array' : typeof value;
}

function choicesOf(schema: JsonObject): unknown[] | undefined {
  return 'const' in schema ? [schema.const] : schema.enum ? listOf(schema.enum) : undefined;
}

function choicesFit(sent: JsonObject, expected: JsonObject): boolean {
  const allowed = choicesOf(expected);
  const fits = (value: unknown) => allowed?.some((choice) => isDeepStrictEqual(choice, value));
  return !allowed || (choicesOf(sent)?.every(fits) ?? false);
}
