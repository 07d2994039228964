/** Whether this is an error with one of these codes, such as `ENOENT`. */
export function hasCode(error: unknown, ...codes: string[]): boolean {
  return error instanceof Error && 'code' in error && codes.includes(String(error.code));
}

/** For `.catch`: gives `undefined` in place of a failure with one of these codes. */
export function tolerate(...codes: string[]): (error: unknown) => undefined {
  return (error) => {
    if (!hasCode(error, ...codes)) throw error;
  };
}

/** For `.catch`: gives `undefined` in place of the failure for a path that is not there. */
export const ifMissing = tolerate('ENOENT', 'ENOTDIR');
