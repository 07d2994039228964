type Replacer = (this: object, key: string, value: unknown) => unknown;

const { parse, stringify } = JSON;
const { rawJSON } = JSON as unknown as { rawJSON(text: string): unknown };

/** Only a text with such a number is read the slow way. It also matches inside strings. */
const SUSPECT = /\d(?:\d{15}|[eE][+-]?\d|\.\d*0\b)|-0\b|\.\d{6}/;
/** The digits of numbers that JavaScript would write differently, by holder and key. */
const written = new WeakMap<object, Map<string, string>>();

/**
 * Has `JSON` keep digits. A long integer becomes a BigInt, since a script moves ids from object to
 * object, where digits that were kept beside their holder would be lost.
 */
export function installExactJson(): void {
  JSON.parse = (text, reviver) => {
    if (!SUSPECT.test(text)) return parse(text, reviver);
    return parse(text, function (this: object, key, value, context?: { source?: string }) {
      const exact = typeof value === 'number' ? read(this, key, value, context?.source) : value;
      return reviver ? Reflect.apply(reviver, this, [key, exact, context]) : exact;
    });
  };
  JSON.stringify = (value: unknown, replacer?: unknown, indent?: string | number) =>
    Array.isArray(replacer)
      ? stringify(value, replacer, indent)
      : writeJson(value, typeof replacer === 'function' ? (replacer as Replacer) : null, indent);
}

function read(holder: object, key: string, value: number, digits = `${value}`): number | bigint {
  if (!Number.isSafeInteger(value) && /^-?\d+$/.test(digits)) return BigInt(digits);
  if (digits !== `${value}`)
    written.set(holder, (written.get(holder) ?? new Map()).set(key, digits));
  return value;
}

/** The digits with which a member was read, as long as it still has that value. */
export function digitsOf(holder: object, key: string, value: number): string | undefined {
  const digits = written.get(holder)?.get(key);
  return digits !== undefined && Object.is(Number(digits), value) ? digits : undefined;
}

export function writeJson(value: unknown, replacer: Replacer | null, indent?: string | number) {
  function write(this: object, key: string, given: unknown): unknown {
    const member = replacer ? replacer.call(this, key, given) : given;
    if (typeof member === 'bigint') return rawJSON(`${member}`);
    if (typeof member !== 'number') return member;
    const digits = digitsOf(this, key, member);
    return digits === undefined ? member : rawJSON(digits);
  }
  return stringify(value, write, indent);
}
