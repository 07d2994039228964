import { ToolyardError } from '@toolyard/core';

/** A fault of the entry or of its description. */
export function invalidConfig(message: string): ToolyardError {
  return new ToolyardError('CONFIG_INVALID', message);
}

/** A fault of one call's arguments. */
export function invalidArguments(problem: string): ToolyardError {
  return new ToolyardError('INVALID_ARGUMENTS', `The call was not sent. ${problem}`);
}
