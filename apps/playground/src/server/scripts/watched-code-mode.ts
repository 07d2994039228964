import { codeMode, type ScriptCall } from '@toolyard/code-mode';
import type { CallOptions, JsonObject } from '@toolyard/core';
import { stringifyJson } from '@toolyard/core/json';
import type { Context } from '../api/method.js';
import type { Masker } from '../secrets/masker.js';
import type { ScriptCallRow } from './call-rows.js';

const SHOWN_CHARS = 2000;

interface Watcher {
  onCall(row: ScriptCallRow): void;
  onConsole?(text: string): void;
}

/** Code mode on the playground's manager, which tells of each call in the form that the page shows. */
export function watchedCodeMode(
  { yard: { manager, search, scriptLimits }, masker }: Pick<Context, 'yard' | 'masker'>,
  { onCall, onConsole }: Watcher,
) {
  const source = {
    listTools: manager.listTools.bind(manager),
    // Masking only what a script gives would miss a secret that it has cut up or encoded.
    callTool: (name: string, args?: JsonObject, options?: CallOptions) =>
      masker.maskOutcome(manager.callTool(name, args, options)),
  };
  return codeMode(source, {
    search,
    limits: scriptLimits,
    onCall: (call) => onCall(rowOf(call, masker)),
    onConsole: ({ text }) => onConsole?.(text),
  });
}

function rowOf(call: ScriptCall, masker: Masker): ScriptCallRow {
  const { index, name, line, args, status, result, error, durationMs } = call;
  const parts = result?.content.map(({ type, text }) => text ?? `[${type}]`) ?? [];
  const answer = result && (parts.join('\n') || stringifyJson(result));
  const output = error ? `${error.code}: ${error.message}` : answer;
  return {
    index,
    line,
    durationMs,
    tool: cut(masker.mask(name)),
    state: error?.code === 'CANCELLED' ? 'cancelled' : status,
    args: cut(stringifyJson(masker.mask(args))),
    output: output === undefined ? undefined : cut(masker.mask(output)),
  };
}

function cut(text: string): string {
  // A slice would keep the whole text in memory.
  return text.length > SHOWN_CHARS ? `${Buffer.from(text.slice(0, SHOWN_CHARS))}…` : text;
}
