import { isSecretName, MASK } from '@toolyard/core/secrets';

const SECRET_PREFIX =
  /^(?:[spr]k[-_]|gh[pousr]_|github_pat_|glpat-|xox[a-z]-|AKIA|AIza|hf_|eyJ)[\w.-]{8}/;
/** A path, flag, pattern, JSON, URL or reference; or a host, file or mail address. */
const STRUCTURED =
  /^(?:[.~]{0,2}[/\\]|[A-Za-z]:[/\\]|[-{[*^])|:\/\/|\$\{|^[\w./+@-]{1,300}\.[a-z]{2,6}(?::\d+)?$/;
const LITERAL = /\$\{literal:([^}]{0,4096})\}/g;
const REFERENCE = /\$\{literal:[^}]{0,4096}\}|\$\{[^{}]*\}/g;
const BARE_REFERENCE = new RegExp(`${REFERENCE.source}|(?<![\\w$])\\$[A-Za-z_]\\w*`, 'g');
const URL_IN_TEXT = /\b[a-z][a-z\d+.-]{0,30}:\/\/(?:\$\{literal:[^}]{0,4096}\}|[^\s"'$]+|\$)+/gi;
const NAMED = /(?<![\w-])(?:([\w-]{1,100})["']?\s?(?:=|:(?!-|\/\/))\s?|--([\w-]{1,100}) (?!-))/g;
const VALUE =
  /(?:Bearer |Basic )?(?:"[^"]*"|'[^']*'|(?:\$\{literal:[^}]{0,4096}\}|[^\s;&"'$]+|\$)+)/y;

/** How the texts of one field are masked. */
export interface Masking {
  /** Whether `$NAME` is a reference too. */
  bare: boolean;
  /** Is told each part that is hidden, with the name that it stands under, if it has one. */
  onSecret(value: string, name: string): void;
}

/** Whether a whole value reads like a password, and not like a word, number, path or address. */
export function looksLikePassword(value: string): boolean {
  if (!/^\S{7,}$/.test(value) || STRUCTURED.test(value)) return false;
  if (/secret|passw|token/i.test(value) || /[a-z][!#%^&*?@]|[!#%^&*?@][a-z]/i.test(value))
    return true;
  return value.split(/[^A-Za-z\d]/).some((run) => {
    const isMixed = /\d/.test(run) && /[a-z]/i.test(run);
    return run.length >= (isMixed ? 7 : 20);
  });
}

/** Hides all of a value but its references. */
export function hide(value: string, name: string, masking: Masking): string {
  const parts = splitAtReferences(value, masking);
  const hidden = parts.map((part, index) => {
    if (index % 2 === 1) return hideReference(part, name, masking);
    const scheme = (index === 0 && /^(?:Bearer|Basic|Token) /i.exec(part)?.[0]) || '';
    const rest = part.slice(scheme.length);
    if (rest === '' || (parts.length > 1 && /^\W{1,3}$/.test(rest))) return part;
    return scheme + mask(withoutLiterals(rest), name, masking);
  });
  return hidden.join('');
}

/** The text with each `${literal:TEXT}` replaced by what it stands for. */
export function withoutLiterals(text: string): string {
  return text.replace(LITERAL, '$1');
}

/** Text and references in turn. A literal is part of the text around it. */
function splitAtReferences(value: string, { bare }: Masking): string[] {
  const parts: string[] = [];
  let done = 0;
  for (const { 0: reference, index } of value.matchAll(bare ? BARE_REFERENCE : REFERENCE)) {
    if (reference.startsWith('${literal:')) continue;
    parts.push(value.slice(done, index), reference);
    done = index + reference.length;
  }
  return [...parts, value.slice(done)];
}

function mask(secret: string, name: string, { onSecret }: Masking): string {
  onSecret(secret.replace(/^(["'])(.+)\1$/, '$2'), name);
  return MASK;
}

function hideReference(reference: string, name: string, masking: Masking): string {
  if (!masking.bare && !/^\$\{(?:env|caller):/.test(reference))
    return mask(reference, name, masking);
  // A default that repeats the name marks text that may be part of a password.
  const [, , repeated] = /^\$\{env:(\w+):-(\$\1)\}$/.exec(reference) ?? [];
  if (repeated) return mask(repeated, name, masking);
  return reference.replace(/(?<=:-)[^}]+/, (fallback) => mask(fallback, name, masking));
}

/** Hides what looks like a secret within a text: in URLs, after telling names, and by its shape. */
export function maskText(text: string, masking: Masking): string {
  const inUrls = text
    .replace(/\$\{([\w:]+):-([^{}]+)\}/g, (whole, name, fallback) =>
      isSecretName(name) ? `\${${name}:-${mask(fallback, name, masking)}}` : whole,
    )
    .replace(URL_IN_TEXT, (url) => maskUrl(url, masking));
  const masked = maskNamed(inUrls, masking);
  // A file's path may have a hash in it, and is worth showing.
  if (/^(?:[.~]{0,2}|[A-Za-z]:)[/\\][^+=]*[.-][^+=]*$/.test(text.slice(0, 1000))) return masked;
  return masked.replace(/(?<![\w.${-])[\w+.-]{12,}={0,2}/g, (word) =>
    looksRandom(word) ? mask(word, '', masking) : word,
  );
}

/** Hides the value in `token=…`, `"password": …` and `--api-key …`. */
function maskNamed(text: string, masking: Masking): string {
  const value = new RegExp(VALUE);
  let masked = '';
  let done = 0;
  for (const match of text.matchAll(NAMED)) {
    const name = match[1] ?? match[2] ?? '';
    if (match.index < done || !isSecretName(name)) continue;
    const start = match.index + match[0].length;
    value.lastIndex = start;
    const secret = value.exec(text)?.[0] ?? '';
    if (!isSecretName(name, secret)) continue;
    masked += text.slice(done, start) + hide(secret, name, masking);
    done = start + secret.length;
  }
  return masked + text.slice(done);
}

function maskUrl(url: string, masking: Masking): string {
  // What a reference or a literal holds is no delimiter.
  const shape = url.replace(REFERENCE, (part) => '_'.repeat(part.length));
  const login = /(?<=:\/\/)[^/?#]*(?=@)/.exec(shape);
  if (!login) return url;
  const [start, end] = [login.index + login[0].indexOf(':') + 1, login.index + login[0].length];
  return url.slice(0, start) + hide(url.slice(start, end), 'password', masking) + url.slice(end);
}

function looksRandom(word: string): boolean {
  if (SECRET_PREFIX.test(word)) return true;
  if (/^[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}$/i.test(word)) return true;
  return word
    .split(/[_.-]/)
    .some((run) => run.length >= 16 && (run.match(/\d+/g)?.length ?? 0) >= 2 && /[a-z]/i.test(run));
}
