import { useEffect, useState } from 'react';
import { keyOf } from '../../server/actor.js';
import { useLink } from './hooks.js';

/** The browser's storage takes about five million characters. */
const LONGEST_KEPT = 1_000_000;

/** Text that outlasts a reload. Each caller that the tab acts as has its own. */
export function useKeptText(name: string, initial = '') {
  const { actor } = useLink();
  const item = actor ? name + keyOf(actor) : name;
  const [text, setText] = useState(() => sessionStorage.getItem(item) ?? initial);
  useEffect(() => sessionStorage.setItem(item, text.slice(0, LONGEST_KEPT)), [item, text]);
  return [text, setText] as const;
}
