import { isJsonObject, type JsonObject, type ToolResult, ToolyardError } from '@toolyard/core';
import { copyExactNumber, exactNumber, stringifyJson } from '@toolyard/core/json';
import type { Declared } from '../manifest/parse-manifest.js';
import { toRpcError, UNDECLARED } from '../worker/protocol.js';
import type { Answer } from './session.js';

const INVALID_OUTPUT = { name: 'INVALID_OUTPUT', code: 2999 };
const PLUGIN_FAILED = { name: 'PLUGIN_FAILED', code: UNDECLARED };

/** The arguments with their defaults. Throws `INVALID_ARGUMENTS` naming each wrong field. */
export function checkedInput({ manifest, contract }: Declared, args: JsonObject): JsonObject {
  const checked = contract.input(args);
  if (!checked.problems) return Object(checked.value);
  const { problems } = checked;
  throw new ToolyardError(
    'INVALID_ARGUMENTS',
    `The arguments of ${manifest.name} are not valid: ${problems.map(({ message }) => message).join('; ')}.`,
    { details: { problems } },
  );
}

/** Makes a tool's result of a plugin's answer. */
export function resultOf(plugin: Declared, answer: Answer): ToolResult {
  const result = outcomeOf(plugin, answer);
  const { usage } = answer;
  if (isUsage(usage)) result._meta = { ...result._meta, 'toolyard/usage': usage };
  return result;
}

function isUsage(usage: unknown): usage is Record<string, number> {
  return isJsonObject(usage) && Object.values(usage).every((value) => typeof value === 'number');
}

function outcomeOf(plugin: Declared, answer: Answer): ToolResult {
  const { result, error } = answer;
  if (error) return failureOf(plugin, error);
  const checked = plugin.contract.output(result);
  if (checked.problems) {
    const problems = checked.problems.map(({ message }) => message).join('; ');
    return errorResult(
      INVALID_OUTPUT,
      `The output of ${plugin.manifest.name} breaks its schema: ${problems}.`,
    );
  }
  const { value } = checked;
  if (value === null || value === undefined) return { content: [] };
  const text =
    typeof value === 'string' ? value : (exactNumber(answer, 'result') ?? stringifyJson(value));
  const made = { content: [{ type: 'text', text }], structuredContent: value };
  return copyExactNumber(answer, 'result', made, 'structuredContent');
}

function failureOf({ manifest }: Declared, error: unknown): ToolResult {
  const { code, message, data }: JsonObject = Object(error);
  // The line framing answers in the plugin's place when a response is too long.
  if (data instanceof ToolyardError) throw data;
  const errors = Object.entries(manifest.errors);
  const given: unknown = Object(data).name;
  const [name, declared] =
    errors.find(([name]) => name === given) ??
    errors.find(([name]) => name === message) ??
    errors.find(([, entry]) => entry.code === code && code !== UNDECLARED) ??
    [];
  const said = message === name ? '' : toRpcError({ message: String(message ?? '') }).message;
  if (name && declared) return errorResult({ name, code: declared.code }, said || declared.message);
  return errorResult(
    PLUGIN_FAILED,
    `${manifest.name} failed: ${said || String(given ?? 'no reason given')}`,
  );
}

function errorResult(
  error: { name: string; code: number },
  message: string | undefined,
): ToolResult {
  const text = `${error.name} (${error.code})${message ? `: ${message}` : ''}`;
  return {
    isError: true,
    content: [{ type: 'text', text }],
    _meta: { 'toolyard/error': { ...error } },
  };
}
