import { isJsonObject, type JsonObject } from '@toolyard/core';
import { stringifyJson } from '@toolyard/core/json';

/** The members beside `content` that come in pieces. Some services want the reasoning back. */
const TEXTS = ['refusal', 'reasoning', 'reasoning_content'];

interface Call {
  index: unknown;
  id: string;
  name: string;
  args: string;
  /** Such as Gemini's `extra_content`, which has to be sent back. */
  others: JsonObject;
}

/** Adds up the chunks of a streamed reply. */
export class StreamedReply {
  readonly #message: JsonObject = {};
  readonly #details: unknown[] = [];
  readonly #calls: Call[] = [];
  #finishReason: string | undefined;

  constructor(private readonly onText: (piece: string) => void) {}

  get isFinished(): boolean {
    return this.#finishReason !== undefined;
  }

  /** Gives false for a chunk which says that the model failed. */
  add({ choices }: JsonObject): boolean {
    // A chunk with the usage, or with the verdict of a filter, has no choice.
    const [choice] = objectsOf(choices);
    const [delta = {}] = objectsOf([choice?.delta ?? choice?.message]);
    const piece = textOf(delta.content);
    this.#append('content', piece);
    if (piece) this.onText(piece);
    for (const name of TEXTS) this.#append(name, textOf(delta[name]));
    if (delta.extra_content) this.#message.extra_content = delta.extra_content;
    for (const detail of objectsOf(delta.reasoning_details)) this.#details.push(detail);
    for (const call of objectsOf(delta.tool_calls)) this.#addCall(call);
    this.#finishReason = textOf(choice?.finish_reason) || this.#finishReason;
    return this.#finishReason !== 'error';
  }

  /** The reply as it would have come without a stream. */
  completion(): object {
    const message = {
      ...this.#message,
      ...(this.#details.length > 0 && { reasoning_details: this.#details }),
      tool_calls: this.#calls.map(({ id, name, args, others }) => ({
        ...others,
        id,
        function: { name, arguments: args },
      })),
    };
    return { choices: [{ message, finish_reason: this.#finishReason }] };
  }

  #append(name: string, piece: string): void {
    if (piece) this.#message[name] = textOf(this.#message[name]) + piece;
  }

  #addCall({ index, id, function: called, ...others }: JsonObject): void {
    const [{ name, arguments: args } = {}] = objectsOf([called]);
    const piece: Call = {
      index: index ?? undefined,
      id: String(id ?? ''),
      name: textOf(name),
      args: isJsonObject(args) ? stringifyJson(args) : textOf(args),
      others,
    };
    const peers = this.#calls.filter((it) => piece.index === undefined || it.index === piece.index);
    const call = peers.findLast((it) => piece.id && it.id === piece.id) ?? peers.at(-1);
    if (call && isRepeat(call, piece)) return;
    if (!call || beginsAnother(call, piece)) {
      this.#calls.push(piece);
      return;
    }
    call.id ||= piece.id;
    call.name ||= piece.name;
    call.args += piece.args;
    const given = Object.entries(others).filter(([, value]) => value !== null);
    call.others = { ...call.others, ...Object.fromEntries(given) };
  }
}

/** The text of a string, or of a list of parts. */
export function textOf(content: unknown): string {
  if (typeof content === 'string') return content;
  return objectsOf(content)
    .map(({ text }) => (typeof text === 'string' ? text : ''))
    .join('');
}

function objectsOf(list: unknown): JsonObject[] {
  return Array.isArray(list) ? list.filter(isJsonObject) : [];
}

/** A call that is sent again whole, after its pieces, must not run twice. */
function isRepeat(call: Call, piece: Call): boolean {
  return piece.id !== '' && piece.id === call.id && piece.args === call.args && isWhole(call.args);
}

/** Ollama has given every call the index 0, and Gemini no index and an empty id. */
function beginsAnother(call: Call, piece: Call): boolean {
  if (!piece.name || !call.name) return false;
  if (piece.name !== call.name || (piece.id && call.id && piece.id !== call.id)) return true;
  return piece.args.trimStart().startsWith('{') && isWhole(call.args);
}

function isWhole(args: string): boolean {
  try {
    return isJsonObject(JSON.parse(args));
  } catch {
    return false;
  }
}
