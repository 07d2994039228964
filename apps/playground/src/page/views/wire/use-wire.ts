import { useRef, useState } from 'react';
import type { WireLine } from '../../../server/api/wire-methods.js';
import { useLink, useTask } from '../../link/hooks.js';
import { isObject, parseLoosely } from '../../link/json.js';

export const MOST_MESSAGES = 500;
const DRAW_MS = 100;

/** A message with what its row says of it. */
export interface WireRow extends WireLine {
  key: string;
  /** Its method, `result` or `error`, or `text` if it is not a whole message. */
  kind: string;
}

/** The latest messages, newest first. It uses no effect, so it goes on while another view is open. */
export function useWire() {
  const link = useLink();
  const task = useTask();
  const [shown, setShown] = useState({ rows: [] as WireRow[], total: 0 });
  const held = useRef({ rows: [] as WireRow[], total: 0, watches: 0, isDue: false }).current;

  function draw(): void {
    held.isDue = false;
    setShown({ rows: [...held.rows], total: held.total });
  }

  function clear(): void {
    Object.assign(held, { rows: [], total: 0 });
    draw();
  }

  function watch(name: string | undefined): void {
    const own = ++held.watches;
    let last = 0;
    const onEvent = (line: WireLine) => {
      if (own !== held.watches) return;
      held.total += line.number - last;
      last = line.number;
      held.rows.unshift({ ...line, key: `${own} ${line.number}`, kind: kindOf(line.text) });
      held.rows.splice(MOST_MESSAGES);
      if (!held.isDue) setTimeout(draw, DRAW_MS);
      held.isDue = true;
    };
    clear();
    void task.run((signal) => link.request('watchWire', { name }, { signal, onEvent }));
  }

  return { ...shown, watching: task.busy, failure: task.failure, watch, stop: task.cancel, clear };
}

function kindOf(text: string): string {
  const message = parseLoosely(text);
  if (!isObject(message)) return 'text';
  const { id, method, result, error } = message;
  const kind = typeof method === 'string' ? method : error ? 'error' : result ? 'result' : 'text';
  return typeof id === 'number' || typeof id === 'string' ? `${kind} #${id}` : kind;
}
