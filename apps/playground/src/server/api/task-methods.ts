import * as z from 'zod';
import { type Context, json, method } from './method.js';

const ofTask = z.object({ id: z.string() });

/** Calls that go on in the background. The feed tells a caller's pages how they stand. */
export function taskMethods({ yard: { manager }, tasks }: Context) {
  return {
    startTask: method(
      z.object({ name: z.string(), args: json }),
      ({ name, args }, { signal, asker }) => tasks.start(name, args, asker, signal),
    ),
    /** The manager keeps the result, and asks the guards again before it gives it. */
    taskResult: method(ofTask, async ({ id }, { signal, asker }) => ({
      args: tasks.argsOf(id, asker),
      result: await manager.waitForTask(id, { ...asker, signal }),
    })),
    cancelTask: method(ofTask, async ({ id }, { asker }) => {
      await manager.cancelTask(id, asker);
    }),
    dismissTask: method(ofTask, ({ id }, { asker }) => tasks.dismiss(id, asker)),
  };
}
