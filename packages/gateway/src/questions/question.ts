import { type JsonObject, ToolyardError } from '@toolyard/core';
import type { Note } from '../repair/repair-log.js';

/** Something that an extension asks of a client. */
export interface Question {
  method: string;
  params: JsonObject;
}

/** A question as a client is asked it. */
export interface FittedQuestion extends Question {
  /** Turns the client's answer into one to the question that the extension asked. */
  readAnswer?: (answer: JsonObject) => JsonObject;
}

/** Why a question gets no answer. The extension gets it as a JSON-RPC error. */
export function refusal(message: string, rpcCode?: number): ToolyardError {
  return new ToolyardError('FORBIDDEN', message, { details: { rpcCode } });
}

const MAX_OPEN_QUESTIONS = 1000;

/** Refuses a question to a client that has yet to answer too many. */
export function checkRoomForQuestion(open: number): void {
  if (open >= MAX_OPEN_QUESTIONS)
    throw refusal(`The client has ${MAX_OPEN_QUESTIONS} questions to answer. Ask again later.`);
}

/** What fitting one question to a client needs. */
export interface Fitting {
  revision: string;
  note: Note;
  /** The refusal of the question, for a reason that ends the sentence "It is refused, because". */
  unfit(reason: string): Error;
}
