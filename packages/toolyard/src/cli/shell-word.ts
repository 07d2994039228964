/** Other characters, and runs of spaces, can hide text, reorder it or pass for something else. */
const UNCLEAR = /[^ -~]| (?= )|(?<= ) /gu;

/** A word as it is typed in a POSIX shell or in fish, which reads `\\` and `\'` inside quotes as escapes. */
export function shellWord(word: string): string {
  if (/^[\w@%+:,./-][\w@%+=:,./-]*$/.test(word)) return word;
  const [, key = '', value = word] = /^([\w.-]+=)(.*)$/s.exec(word) ?? [];
  return `${key}'${value.replace(/'|\\(?=['\\]|$)/g, `'\\$&'`)}'`;
}

/** Whether each character of a text is plain to see. */
export function isClear(text: string): boolean {
  return text.search(UNCLEAR) < 0;
}

/** A word that somebody else wrote, for a person to check. What is not plain to see becomes an escape. */
export function clearWord(word: string): string {
  if (isClear(word)) return shellWord(word);
  const escaped = word.replace(/['\\]/g, '\\$&').replace(UNCLEAR, (character) => {
    const code = (character.codePointAt(0) ?? 0).toString(16);
    if (code.length <= 2 && character < '\x80') return `\\x${code.padStart(2, '0')}`;
    return code.length <= 4 ? `\\u${code.padStart(4, '0')}` : `\\U${code.padStart(8, '0')}`;
  });
  return `$'${escaped}'`;
}
