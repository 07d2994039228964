import { isJsonObject, type JsonObject } from '@toolyard/core';

/** The objects of a stream with one JSON value a line, as the engine sends events and progress. */
export async function* jsonLines(input: NodeJS.ReadableStream): AsyncGenerator<JsonObject> {
  let unfinished = '';
  for await (const chunk of input.setEncoding('utf8')) {
    const lines = `${unfinished}${chunk}`.split('\n');
    unfinished = lines.pop() ?? '';
    for (const line of lines) {
      const value: unknown = line.trim() ? JSON.parse(line) : undefined;
      if (isJsonObject(value)) yield value;
    }
  }
}
