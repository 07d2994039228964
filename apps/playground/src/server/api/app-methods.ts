import { once } from 'node:events';
import { isJsonObject, type ListedTool, ToolyardError } from '@toolyard/core';
import { declaredAppUri, isForApps } from '@toolyard/mcp/protocol';
import * as z from 'zod';
import { readAppResource } from '../apps/app-resource.js';
import { contentPolicy } from '../apps/content-policy.js';
import { OpenApp } from '../apps/open-apps.js';
import { FRAME_PATH, frameOrigin } from '../http/app-frame.js';
import { type Context, json, method } from './method.js';

const LONGEST_CONTEXT = 65_536;
const ofApp = z.object({ app: z.string() });
const masksItself = true;

/** Opening a tool's app, and all that the app may ask for. It never says which extension it is of. */
export function appMethods({ yard: { manager }, masker, apps }: Context) {
  return {
    openApp: method(
      z.object({ tool: z.string() }),
      async ({ tool: name }, { signal, asker, chatKey, origin }) => {
        const tool = (await manager.listTools(asker)).find((each) => each.name === name);
        const uri = tool && declaredAppUri(tool);
        if (!tool || uri === undefined) {
          const message = `The app cannot be shown, since "${name}" is not on the list with one now.`;
          throw new ToolyardError('TOOL_NOT_FOUND', message);
        }
        const { extension, originalName, description, inputSchema } = tool;
        const source = { ...asker, extension, signal };
        const { html, declared } = await readAppResource(manager, uri, source);
        const { header, domains, refusals } = contentPolicy(declared.csp, origin);
        const wishes = isJsonObject(declared.permissions) ? Object.keys(declared.permissions) : [];
        if (wishes.length > 0) refusals.push(`No app gets permissions: ${wishes.join(', ')}.`);
        const app = new OpenApp(tool, { asker, chatKey, origin }, header);
        apps.add(app);
        return {
          id: app.id,
          frameUrl: frameOrigin(new URL(origin).host) + FRAME_PATH + app.id,
          hasBorder: declared.prefersBorder !== false,
          ...masker.mask({ uri, domains, refusals }),
          ...masker.maskForUse({ html, tool: { name: originalName, description, inputSchema } }),
        };
      },
      { masksItself },
    ),
    /** Lasts as long as the app. The page closes it by cancelling this, or by leaving. */
    keepApp: method(ofApp, async ({ app: id }, request) => {
      const app = apps.get(id, request);
      await once(AbortSignal.any([request.signal, app.closing.signal]), 'abort');
      apps.close(app);
    }),
    callFromApp: method(
      ofApp.extend({ name: z.string(), args: json }),
      ({ app: id, name, args }, request) => {
        const { asker } = request;
        const app = apps.get(id, request);
        const { extension } = app.tool;
        const toolFilter = (tool: ListedTool): boolean =>
          tool.extension === extension && tool.originalName === name && isForApps(tool);
        return app.serve(request.signal, async (signal) => {
          const tool = (await manager.listTools(asker)).find(toolFilter);
          if (tool) return manager.callTool(tool.name, args, { ...asker, signal, toolFilter });
          const message = `${extension} has no tool "${name.slice(0, 200)}" that this app may call.`;
          throw new ToolyardError('TOOL_NOT_FOUND', message);
        });
      },
    ),
    readFromApp: method(ofApp.extend({ uri: z.string() }), ({ app: id, uri }, request) => {
      const app = apps.get(id, request);
      return app.serve(request.signal, (signal) =>
        manager.readResource(uri, { ...request.asker, extension: app.tool.extension, signal }),
      );
    }),
    setAppContext: method(
      ofApp.extend({ text: z.string().max(LONGEST_CONTEXT) }),
      ({ app, text }, request) => {
        apps.get(app, request).context = text;
      },
    ),
  };
}
