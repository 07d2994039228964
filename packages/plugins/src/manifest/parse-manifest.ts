import { isJsonObject, type JsonObject, messageOf, ToolyardError } from '@toolyard/core';
import { type Contract, compileInput, compileOutput } from '../schema/contract.js';
import { type PluginManifest, type PluginProblem, problemAt } from './manifest.js';
import { type ManifestDocument, readDocument } from './manifest-document.js';
import { manifestSchema, pluginName } from './manifest-schema.js';
import { describeIssue } from './strict-fields.js';

// Fields that describe a plugin to people and to editors, and mean nothing here.
const REMARKS = /^(\$schema|x-.*|author|license|homepage|keywords)$/;

/** A manifest that can be used, with its schemas compiled. */
export interface Declared {
  manifest: PluginManifest;
  contract: Contract;
}

/** Checks a manifest file. `hasFile` says whether a path in the plugin's folder exists. */
export async function parseManifest(
  bytes: Uint8Array,
  file: string,
  hasFile: (path: string) => boolean,
): Promise<Declared | PluginProblem[]> {
  const document = await readDocument(bytes, file);
  return 'message' in document ? [document] : checkManifest(document, file, hasFile);
}

/** Checks a manifest's data, from a file or from code. */
export async function checkManifest(
  { data, lineOf }: ManifestDocument,
  file: string,
  hasFile: (path: string) => boolean,
): Promise<Declared | PluginProblem[]> {
  const fields = isJsonObject(data) ? withoutRemarks(data) : undefined;
  const plugin = pluginName.safeParse(fields?.name).data;
  const at = (path: readonly PropertyKey[], text: string) => ({
    ...problemAt(file, lineOf(path), text),
    plugin,
  });
  const api = fields?.api ?? 1;
  if (api !== 1 && api !== '1') {
    const text = `The plugin is written for api ${JSON.stringify(api)}, but this Toolyard needs api 1. Port it and set \`api: 1\`, or use a Toolyard that has its api.`;
    return [at(['api'], text)];
  }
  const parsed = manifestSchema.safeParse(fields ? { ...fields, api: 1 } : data);
  if (!parsed.success) {
    return parsed.error.issues.map((issue) => {
      const unknown = issue.code === 'unrecognized_keys' ? issue.keys.slice(0, 1) : [];
      return at([...issue.path, ...unknown], describeIssue(issue, 'The manifest'));
    });
  }
  const manifest: PluginManifest = parsed.data;
  const problems: PluginProblem[] = [];
  if ('module' in manifest.run && !hasFile(manifest.run.module)) {
    const text = `\`run.module\` names ${manifest.run.module}, which is not a file in the plugin's folder.`;
    problems.push(at(['run', 'module'], text));
  }
  const refuse = (field: string) => (error: unknown) => {
    // The validator could not be loaded, which says nothing of the schema.
    if (error instanceof ToolyardError && error.code === 'UNAVAILABLE') throw error;
    problems.push(at([field], `\`${field}\` is not a usable JSON Schema. ${messageOf(error)}.`));
    return undefined;
  };
  const input = await compileInput(manifest.input).catch(refuse('input'));
  const output = await compileOutput(manifest.output).catch(refuse('output'));
  return input && output && problems.length === 0
    ? { manifest, contract: { input, output } }
    : problems;
}

function withoutRemarks(data: JsonObject): JsonObject {
  return Object.fromEntries(Object.entries(data).filter(([key]) => !REMARKS.test(key)));
}
