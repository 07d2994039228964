import type { Outside } from '../messages.js';
import { plainJson } from './plain-json.js';

export interface ToolSettings {
  names: string[];
  calls: number;
  callsAtOnce: number;
}

interface Call {
  name: string;
  args: string;
  /** Made where the script called, so that a failure has that line. */
  error: Error;
  resolve(result: unknown): void;
  reject(error: unknown): void;
}

/** The script's `tools`. Calls that wait their turn stay here, where they count as its memory. */
export function createTools(outside: Outside, { names, calls, callsAtOnce }: ToolSettings) {
  // Not a Map, whose methods a script could replace to send what it never had to build.
  const made: Record<number, Call> = Object.create(null);
  let [count, sent, answered] = [0, 0, 0];

  function send(): void {
    while (sent < count && sent - answered < callsAtOnce) {
      const call = made[++sent];
      if (call) outside.call(sent, call.name, call.args, `${call.error.stack}`);
    }
    outside.queued(count - sent);
  }

  function call(name: string, given: unknown[]): Promise<unknown> {
    const error = new Error();
    return new Promise((resolve, reject) => {
      const args = argumentsOf(name, given);
      if (count >= calls) {
        const message = `The script passed its limit of ${calls} tool calls. Split the work over several scripts.`;
        return outside.fail(message, `${error.stack}`);
      }
      made[++count] = { name, args, error, resolve, reject };
      send();
    });
  }

  function answer(id: number, ok: boolean, json: string): void {
    const call = made[id];
    delete made[id];
    answered++;
    const value = JSON.parse(json);
    if (ok) call?.resolve(value);
    else call?.reject(Object.assign(call.error, { name: 'ToolyardError' }, value));
  }

  const method =
    (name: string) =>
    (...given: unknown[]) =>
      call(name, given);
  // Any name can be called, so that a lazy extension starts, and a wrong name gets suggestions.
  const tools = new Proxy(Object.fromEntries(names.map((name) => [name, method(name)])), {
    get: (listed, name) =>
      typeof name === 'symbol' || name in listed || name === 'then' || name === 'toJSON'
        ? Reflect.get(listed, name)
        : method(name),
  });
  return { tools, answer, send };
}

function argumentsOf(name: string, given: unknown[]): string {
  const json = plainJson(given[0] ?? {}, (what, path) => {
    throw new TypeError(`${name} cannot be sent ${what}${path && ` at "${path}"`}.`);
  });
  if (json?.startsWith('{')) return json;
  throw new TypeError(
    `${name} takes one object that holds all its arguments, as in { name: value }.`,
  );
}
