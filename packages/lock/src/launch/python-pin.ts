/** The first request in the text of a `.python-version`. */
export function pinIn(text = ''): string | undefined {
  return /^\s*([^\s#]+)/m.exec(text)?.[1];
}

/** Whether a range such as `>=3.10,<3.13` leaves room for a pinned Python. uv ignores the pin if not. */
export function allowsPin(range: string, pin: string): boolean {
  const pinned = Number(/3\.(\d+)/.exec(pin)?.[1]);
  if (Number.isNaN(pinned)) return true;
  const bounds = range.matchAll(/([<>=~!]+)\s*3\.(\d+)(?:\.(\d+|\*))?/g);
  return [...bounds].every(([, operator, written, patch]) => {
    const minor = Number(written);
    if (operator === '!=') return patch !== '*' || pinned !== minor;
    if (operator === '<') return pinned < minor || (pinned === minor && Number(patch) > 0);
    if (operator === '<=') return pinned <= minor;
    const isLowerBound = operator?.startsWith('>') || (operator === '~=' && patch === undefined);
    return isLowerBound ? pinned >= minor : pinned === minor;
  });
}
