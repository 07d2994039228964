import { type ExtensionStatus, isJsonObject, type JsonObject } from '@toolyard/core';
import type { Lack } from '../changes/change-feed.js';

/** It has no `__`, so no extension's prefixed tool can have this name. */
export const LOGIN_TOOL = 'toolyard_log_in';

const LONGEST_DESCRIPTION = 200;

/** An extension of which a caller has its own instance, and what that lacks. */
export type OwnExtension = ExtensionStatus & { lack: Lack };

/** The tool by which a model learns of extensions whose own tools it cannot see yet. */
export function loginTool(lacking: readonly OwnExtension[]): JsonObject {
  const lines = lacking.map(({ name, description, lack }) => {
    const about = description ? ` (${description.slice(0, LONGEST_DESCRIPTION)})` : '';
    const needed = lack?.missing ? `the user's own ${lack.missing.join(' and ')}` : 'a login';
    return `- ${name}${about}: needs ${needed}`;
  });
  return {
    name: LOGIN_TOOL,
    title: 'Log in',
    description: [
      'Connects the user to a service whose tools are hidden until then. Call it when the user wants one of these:',
      ...lines,
      'It gives a link to log in at, or says how to supply what is missing. Never ask the user for a password, key or token.',
    ].join('\n'),
    inputSchema: {
      type: 'object',
      properties: { extension: { type: 'string', enum: lacking.map(({ name }) => name) } },
      required: ['extension'],
    },
    annotations: { destructiveHint: false, idempotentHint: true },
  };
}

/** The arguments of a call that names the tool, by itself or through the `call_tool` of search mode. */
export function loginArguments(name: string, args: JsonObject): JsonObject | undefined {
  if (name === LOGIN_TOOL) return args;
  if (name !== 'call_tool' || args.name !== LOGIN_TOOL) return undefined;
  return isJsonObject(args.arguments) ? args.arguments : {};
}
