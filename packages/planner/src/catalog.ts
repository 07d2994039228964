import { extensionKey, isJsonObject, type JsonObject, type ListedTool } from '@toolyard/core';
import { type Fields, fieldsOf, plainName, typesFit } from './fields.js';

/** A field of a tool's output. */
export interface Source {
  tool: ListedTool;
  field: string;
}

/** What is known of the tools and the given inputs, in the forms that planning asks for. */
export class Catalog {
  readonly #given: JsonObject;
  readonly #byName = new Map<string, ListedTool>();
  readonly #outputs = new Map<string, (Source & { types: string[] })[]>();
  readonly #inputs = new Map<ListedTool, Fields>();

  constructor(tools: readonly ListedTool[], given: JsonObject) {
    this.#given = given;
    for (const tool of tools) {
      for (const name of namesOf(tool)) this.#byName.set(name, tool);
      for (const [field, { types }] of fieldsOf(tool.outputSchema)) {
        const alike = this.#outputs.get(plainName(field)) ?? [];
        alike.push({ tool, field, types });
        this.#outputs.set(plainName(field), alike);
      }
    }
  }

  /** By public name or as `extension.tool`. */
  find(name: string): ListedTool | undefined {
    return this.#byName.get(name);
  }

  /** The given inputs that go to a tool, each with the key under which it was given. */
  given(tool: ListedTool): Map<string, { key: string; value: unknown }> {
    const entries = Object.entries(this.#given).filter(([, value]) => value !== undefined);
    const found = new Map<string, { key: string; value: unknown }>();
    for (const [key, value] of entries) {
      if (this.inputs(tool).has(key)) found.set(key, { key, value });
    }
    for (const [key, value] of entries) {
      const name = namesOf(tool).find((candidate) => key.startsWith(`${candidate}.`));
      if (name) found.set(key.slice(name.length + 1), { key, value });
    }
    return found;
  }

  /** The parameters of a tool, with any that only its `needs` names. */
  inputs(tool: ListedTool): Fields {
    let fields = this.#inputs.get(tool);
    if (!fields) {
      fields = fieldsOf(tool.inputSchema);
      for (const input of needsOf(tool).keys()) {
        if (!fields.has(input)) fields.set(input, { required: false, types: [] });
      }
      this.#inputs.set(tool, fields);
    }
    return fields;
  }

  /** The inputs that were not given and are either required or declared. */
  open(tool: ListedTool): { input: string; required: boolean; need: string | undefined }[] {
    const given = this.given(tool);
    const needs = needsOf(tool);
    return [...this.inputs(tool)]
      .map(([input, { required }]) => ({ input, required, need: needs.get(input) }))
      .filter(({ input, required, need }) => !given.has(input) && (required || need !== undefined));
  }

  /** What `extension.tool.field` means. Names and fields may hold dots, so the longest tool wins. */
  declared(need: string): Source | undefined {
    for (let dot = need.lastIndexOf('.'); dot > 0; dot = need.lastIndexOf('.', dot - 1)) {
      const tool = this.find(need.slice(0, dot));
      if (tool) return { tool, field: need.slice(dot + 1) };
    }
    return undefined;
  }

  /** The outputs of other tools that fit an input by name and type. */
  fitting(tool: ListedTool, input: string): Source[] {
    const wanted = this.inputs(tool).get(input)?.types ?? [];
    return (this.#outputs.get(plainName(input)) ?? []).filter(
      (output) => output.tool !== tool && typesFit(output.types, wanted),
    );
  }

  /** Whether a tool has an output field of this name. */
  gives(tool: ListedTool, name: string): boolean {
    return this.#outputs.get(plainName(name))?.some((output) => output.tool === tool) ?? false;
  }
}

export function isReadOnly(tool: ListedTool): boolean {
  return tool.annotations?.readOnlyHint === true;
}

/** The names by which a plan may mean a tool. */
export function namesOf({ name, extension, originalName }: ListedTool): string[] {
  return [`${extension}.${originalName}`, `${extensionKey(extension)}.${originalName}`, name];
}

function needsOf(tool: ListedTool): Map<string, string> {
  const needs = tool._meta?.['toolyard/needs'];
  return new Map(
    Object.entries(isJsonObject(needs) ? needs : {}).map(([input, need]) => [input, String(need)]),
  );
}
