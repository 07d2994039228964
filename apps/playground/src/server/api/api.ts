import { accessMethods } from './access-methods.js';
import { appMethods } from './app-methods.js';
import { chatMethods } from './chat-methods.js';
import { extensionMethods } from './extension-methods.js';
import type { Context } from './method.js';
import { operationMethods } from './operation-methods.js';
import { planMethods } from './plan-methods.js';
import { scriptMethods } from './script-methods.js';
import { taskMethods } from './task-methods.js';
import { toolMethods } from './tool-methods.js';
import { wireMethods } from './wire-methods.js';

/** Every method that the page can call, by name. */
export function createApi(context: Context) {
  return {
    ...extensionMethods(context),
    ...accessMethods(context),
    ...toolMethods(context),
    ...taskMethods(context),
    ...appMethods(context),
    ...planMethods(context),
    ...scriptMethods(context),
    ...chatMethods(context),
    ...operationMethods(context),
    ...wireMethods(context),
  };
}

/** The page imports this type, and nothing else of the server. */
export type Api = ReturnType<typeof createApi>;
