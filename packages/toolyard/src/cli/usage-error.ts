import { type ErrorCode, ToolyardError } from '@toolyard/core/errors';

const USAGE = Symbol('usage');

/**
 * An error that ends the command with status 2: wrong usage, or a file that cannot be read. With
 * `--json`, `facts` are printed beside it.
 */
export function usageError(
  message: string,
  code: ErrorCode = 'INVALID_ARGUMENTS',
  facts: object = {},
): ToolyardError {
  return Object.assign(new ToolyardError(code, message), { [USAGE]: facts });
}

export function isUsageError(error: unknown): boolean {
  return error instanceof ToolyardError && USAGE in error;
}

export function factsOf(error: unknown): object {
  return error instanceof ToolyardError && USAGE in error ? Object(error[USAGE]) : {};
}

/** Makes a config that cannot be read at all end the command with status 2. */
export async function readingConfig<Value>(reading: Promise<Value>): Promise<Value> {
  try {
    return await reading;
  } catch (error) {
    throw error instanceof ToolyardError && error.code === 'CONFIG_INVALID'
      ? usageError(error.message, error.code)
      : error;
  }
}
