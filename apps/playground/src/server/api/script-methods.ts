import { ToolyardError } from '@toolyard/core';
import { isForModel } from '@toolyard/sdk';
import { toolSignatures } from '@toolyard/sdk/typescript';
import * as z from 'zod';
import type { ScriptCallRow } from '../scripts/call-rows.js';
import { exampleCall } from '../scripts/example-call.js';
import { watchedCodeMode } from '../scripts/watched-code-mode.js';
import { type Context, method, type Request } from './method.js';

/** What a page hears of a script while it runs. */
export type ScriptEvent = { type: 'call'; row: ScriptCallRow } | { type: 'console'; text: string };

const masksItself = true;

/** Running a script as the page's caller, and the tools that it can use. */
export function scriptMethods(context: Context) {
  const { yard, masker } = context;
  const toolsOf = async ({ asker }: Request) =>
    (await yard.manager.listTools(asker)).filter(isForModel);

  return {
    runScript: method(
      z.object({ code: z.string() }),
      ({ code }, { signal, asker, emit }: Request<ScriptEvent>) =>
        watchedCodeMode(context, {
          onCall: (row) => emit({ type: 'call', row }),
          onConsole: (text) => emit({ type: 'console', text }),
        }).callTool('run_code', { code }, { ...asker, signal }),
    ),
    listScriptTools: method(
      z.object({}),
      async (_, request) => (await toolsOf(request)).map(({ name }) => name),
      { masksItself },
    ),
    getSignature: method(
      z.object({ name: z.string() }),
      async ({ name }, request) => {
        const listed = (await toolsOf(request)).find((each) => each.name === name);
        if (!listed) throw new ToolyardError('TOOL_NOT_FOUND', `"${name}" is not on the list now.`);
        const tool = { ...masker.maskForUse(listed), name };
        return { name, signature: toolSignatures([tool]), call: exampleCall(tool) };
      },
      { masksItself },
    ),
  };
}
