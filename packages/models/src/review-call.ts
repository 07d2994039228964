import { type JsonObject, ToolyardError } from '@toolyard/core';
import type { FrameworkToolsOptions } from './framework-options.js';
import type { IntendedCall, Toolbox } from './toolbox.js';

/** What is to happen to a call. With neither member, it may run at once. */
export interface Review {
  /** Why it cannot be made, so that nobody need be asked. */
  refusal?: ToolyardError;
  /** What somebody has to approve first. */
  question?: { name: string; args: JsonObject };
}

/** Decides whether a call needs approval. Rejects if `needsApproval` does. */
export async function reviewCall(
  box: Toolbox,
  name: string,
  input: unknown,
  needsApproval: FrameworkToolsOptions['needsApproval'],
): Promise<Review> {
  if (!needsApproval) return {};
  let call: IntendedCall;
  try {
    await box.check(name, input);
    call = await box.intent(name, input);
  } catch (error) {
    if (error instanceof ToolyardError) return { refusal: error };
    throw error;
  }
  const { target } = call;
  // A tool that is not listed now may be back by the time of the call, so nothing is assumed of it.
  const asks =
    needsApproval === true || !target.tool || (await needsApproval(target.tool, target.args));
  return asks ? { question: target } : {};
}
