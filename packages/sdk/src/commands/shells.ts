import { type Arguments, otherReadings } from './arguments.js';
import type { Run } from './program.js';
import { textsOf } from './word.js';

/** A POSIX shell's `-c` script is the first word after its options, which may begin with `+`. */
export function posixShell({ all }: Arguments): Run[] {
  let hasScript = false;
  let at = 0;
  for (let word = all[at++]; word; word = all[at++]) {
    if (!/^[-+]/.test(word.text)) {
      if (hasScript) return [{ script: [word], parameters: all.slice(at) }];
      const isFed =
        word.text === '/dev/stdin' || all.slice(0, at).some(({ text }) => text === '-s');
      return [{ input: isFed ? 'script' : 'other' }];
    }
    if (/^(-[^-c]*c|--command$)/.test(word.text)) hasScript = true;
    if (/^([-+][a-zA-Z]*[oO]|--rcfile|--init-file)$/.test(word.text)) at++;
  }
  return all.some(({ text }) => /^--(version|help)$/.test(text)) ? [] : [{ input: 'script' }];
}

/** `env -S` splits its value much as a shell would, and reads the pieces as its own arguments. */
export function env(args: Arguments): Run[] {
  const { all, flags, operands } = args;
  const split = flags.find(({ name }) => name === '-S' || name === '--split-string');
  const others = otherReadings(args).map((command) => ({ command }));
  if (!split) return [{ command: operands }, ...others];
  const program = { text: 'env' };
  const parameters = [program, ...all.slice(split.next)];
  // The added space makes the value stay, empty, when all that it holds is cut out.
  const source = { outer: split.value, start: 0, end: split.value.text.length };
  const value = {
    text: `${split.value.text} `,
    source: { ...source, encode: (text: string) => text.replace(/ $/, '') },
  };
  return [{ script: [program, value, { text: '"$@"' }], parameters }, ...others];
}

/** wsl hands its command to a shell, unless it is told to `--exec` it. */
export function wsl({ all, operands }: Arguments): Run[] {
  if (all[0]?.text === '~') return [{ command: [{ text: 'wsl' }, ...all.slice(1)] }];
  if (operands.length === 1) return [{ script: operands }];
  const texts = textsOf(operands);
  if (!texts.some((text) => /^(&&|\|\||[;|])$/.test(text))) {
    // Like `env`, that shell takes assignments before the program.
    return [{ command: [{ text: 'env' }, ...operands] }];
  }
  // How a word with spaces is quoted on its way there is not known, so it cannot be rewritten.
  return [{ script: /\s/.test(texts.join('')) ? [{ text: texts.join(' ') }] : operands }];
}
