/** A word as it is typed in a POSIX shell. Backslashes go outside the quotes, where fish agrees. */
export function shellWord(word: string): string {
  if (/^[\w@%+:,./-][\w@%+=:,./-]*$/.test(word)) return word;
  const [, key = '', value = word] = /^([\w.-]+=)(.*)$/s.exec(word) ?? [];
  return `${key}'${value.replace(/['\\]/g, `'\\$&'`)}'`;
}
