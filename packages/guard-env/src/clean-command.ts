import { cleanScript, type Screen } from './clean-script.js';
import { programName, SHELLS, takesValue, WRAPPERS } from './wrappers.js';

/** Gives the words again, with `undefined` in the place of each blocked assignment. */
export async function cleanCommand(
  words: readonly string[],
  screen: Screen,
): Promise<(string | undefined)[]> {
  const cleaned: (string | undefined)[] = [...words];
  const script = (text: string) => cleanScript(text, screen, cleanCommand);
  let at = 0;
  while (at < words.length) {
    const program = programName(words[at++] ?? '');
    if (program === 'eval') {
      for (; at < words.length; at++) cleaned[at] = await script(words[at] ?? '');
    } else if (SHELLS.includes(program)) {
      const index = scriptIndex(words, at);
      if (index !== undefined) cleaned[index] = await script(words[index] ?? '');
    } else if (['cmd', 'powershell', 'pwsh'].includes(program)) {
      refuseWindowsAssignments(words.slice(at).join(' '), screen);
      while (/^[/-]\w+(:\w+)?$/.test(words[at] ?? '')) at++;
      continue;
    }
    const wrapper = WRAPPERS.get(program);
    if (!wrapper) break;
    for (; at < words.length; at++) {
      const word = words[at] ?? '';
      const split = program === 'env' ? /^(?:-[iv]*S|--split-string=?)/.exec(word)?.[0] : undefined;
      if (split !== undefined) {
        const lead = split === word ? '' : split;
        if (split === word && ++at >= words.length) break;
        const inner = await script(`env ${words[at]?.slice(lead.length)}`);
        cleaned[at] = lead + inner.slice('env '.length);
      } else if (word.startsWith('-')) {
        if (takesValue(wrapper, word)) at++;
      } else if (wrapper.assigns && word.includes('=')) {
        if (screen.drops(word.slice(0, word.indexOf('=')))) cleaned[at] = undefined;
      } else break;
    }
    at += wrapper.operands ?? 0;
  }
  return cleaned;
}

/** Where a shell's `-c` script is: the first word after its options. */
function scriptIndex(words: readonly string[], from: number): number | undefined {
  let hasScript = false;
  for (let at = from; at < words.length; at++) {
    const word = words[at] ?? '';
    if (!/^[-+]/.test(word)) return hasScript ? at : undefined;
    if (/^-[^-c]*c/.test(word)) hasScript = true;
    if (/^([-+][a-zA-Z]*[oO]|--rcfile|--init-file)$/.test(word)) at++;
  }
  return undefined;
}

/** These shells quote by rules of their own, so their lines are never rewritten. */
function refuseWindowsAssignments(line: string, screen: Screen): void {
  for (const [, name = ''] of line.matchAll(/(?:\bset\s+"?|\$env:)(\w+)\s*\+?=/gi)) {
    if (screen.drops(name)) screen.cannotDrop(name);
  }
}
