// Names are matched in snake_case, so that `apiKey`, `API_KEY` and `--api-key` are one name.
const CREDENTIAL =
  /(pass_?(word|wd|phrase)|secret|token|authorization|cookie|credentials?|(api|access|private|secret)_?key)$/;
const SECRET_PART =
  /secret|token(?!i[sz])|pass_?(w|phrase|code)|credential|cookie|signature|auth(?!ors?(_|$)|ority)|(api|access|private)_?key/;
const SECRET_WORD =
  /(key(id|code)?|pass|pwd)\d*(_|$)|(dsn|(?<!com)pat)$|(^|_)(pat|pw|pin|dsn|jwt|bearer)(_|$)/;
/** These name an ordinary setting about as often as a secret. */
const DOUBTFUL_WORD = /web_?hook|keys(_|$)|(^|_)(session|salt|sig)(_|$)/;

const SETTING_NAME =
  /(^|_)(mode|type|method|provider|scopes?|issuer|format|prefix|field|column|name|model|version|region|bucket|host|port|file|path|dir|limit|count|size|length|budget|timeout|ttl|age|seconds|ms|tools|toolsets|features|environment|locale|language|timezone|transport)$/;
const SETTING_PHRASE =
  /(^|_)((sort|order|group|partition|primary|foreign|index|cache|project)_keys?|(o?auth|token)_(url|uri|endpoint))$/;
/** A word, a number, or a piece such as `4o` or `sha256` that is too short to be a key. */
const PLAIN_PIECE = /^([a-z]{0,15}|\d{1,8}|[a-z\d]{1,6})$/i;
const KEY_SHAPE = /^(?=.*\d)(?=.*[a-z])[\w+=-][\w+=.-]{15,}$/i;

/** Whether a name leaves no doubt, as `dbPassword` does. For data in which `key` may mean anything. */
export function isCredentialName(name: string): boolean {
  return CREDENTIAL.test(snakeCase(name.slice(-32)));
}

/**
 * Whether a variable, header, flag or field of this name may hold a secret: enough to mask it where
 * it stands. Given the value too, it is false for a setting such as `MAX_TOKENS=4096`.
 */
export function isSecretName(name: string, value?: string): boolean {
  const words = snakeCase(name);
  if (value !== undefined && isSetting(name, value)) return false;
  return SECRET_PART.test(words) || SECRET_WORD.test(words) || DOUBTFUL_WORD.test(words);
}

/** Whether a value is a secret by its name or its shape: enough to mask it wherever it turns up. */
export function isSecret(name: string, value: string): boolean {
  const words = snakeCase(name);
  if (isSetting(name, value)) return false;
  if (SECRET_PART.test(words) || SECRET_WORD.test(words) || KEY_SHAPE.test(value)) return true;
  return DOUBTFUL_WORD.test(words) && /[^a-z ,_-]/.test(value);
}

/**
 * Whether a value is surely no secret, as with `X-Region: eu-west-1`. But for a switch, name and value
 * must agree: `PRIMARY_KEY` is a column or a cloud's access key.
 */
export function isSetting(name: string, value: string): boolean {
  const words = snakeCase(name);
  if (/^(true|false|none|null)$/i.test(value)) return true;
  if (/^(old)?pwd$/.test(words)) return /^(\/|[a-z]:\\)/i.test(value);
  if (/(^|_)tokens(_|$)/.test(words) && /^\d{1,7}$/.test(value)) return true;
  const isPlain = () => value.split(/[ ,._/\\:~-]/).every((piece) => PLAIN_PIECE.test(piece));
  return (SETTING_NAME.test(words) || SETTING_PHRASE.test(words)) && isPlain();
}

function snakeCase(name: string): string {
  return name.replace(/(?<=[a-z])(?=[A-Z])|[^A-Za-z\d]+/g, '_').toLowerCase();
}
