import type { CallEvent } from '../contract/index.js';

type Member = 'args' | 'result';
type Read = (member: Member) => unknown;

/** A call's event without its data. */
export type CallFacts = Omit<CallEvent, Member>;

const READ = Symbol();
const ARGS = getterOf('args');
const RESULT = getterOf('result');

/**
 * Adds `args` and `result`, which are read on demand. All events share two getters, because V8 keeps
 * those of an object literal, and with them the whole call, until a full collection.
 */
export function callEvent(facts: CallFacts, read: Read): CallEvent {
  Object.defineProperty(facts, READ, { value: read });
  Object.defineProperty(facts, 'args', ARGS);
  return Object.defineProperty(facts, 'result', RESULT) as CallEvent;
}

function getterOf(member: Member): PropertyDescriptor {
  return {
    enumerable: true,
    configurable: true,
    get(this: { [READ]: Read }) {
      return this[READ](member);
    },
  };
}
