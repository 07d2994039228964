/** The promise's value, or `undefined` if it takes longer than this. */
export function within<Value>(ms: number, promise: Promise<Value>): Promise<Value | undefined> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => resolve(undefined), Math.min(ms, 2 ** 31 - 1));
    promise.finally(() => clearTimeout(timer)).then(resolve, reject);
  });
}
