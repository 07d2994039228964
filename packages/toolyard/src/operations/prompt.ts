import { type ListedPrompt, nearNames, type PromptResult, ToolyardError } from '@toolyard/core';
import { downNote, focus, notFound, ownerOf, requireUsable } from './focus.js';
import type { OperationContext } from './operation.js';

export interface PromptRequest {
  name: string;
  args: Record<string, string>;
  /** There is one server, and the name may be the one that it gave the prompt. */
  ownNames?: boolean | undefined;
}

export function prompt(request: PromptRequest, context: OperationContext): Promise<PromptResult> {
  const { name, args, ownNames } = request;
  return focus(ownerOf(name, context), context, async ({ manager, asker }, extensions) => {
    const prompts = await manager.listPrompts(asker);
    const found =
      prompts.find((one) => one.name === name) ??
      prompts.find((one) => ownNames && one.originalName === name);
    if (!found) {
      requireUsable(extensions);
      const near = nearNames(
        name,
        prompts.map((one) => (ownNames ? one.originalName : one.name)),
      );
      const otherwise = ` Run "toolyard prompts" to see the names.${downNote(extensions)}`;
      throw notFound('NOT_FOUND', `There is no prompt "${name}".`, near, otherwise);
    }
    checkArguments(found, args, context);
    return manager.getPrompt(found.name, args, { ...context.options, ...asker });
  });
}

function checkArguments(prompt: ListedPrompt, args: object, context: OperationContext): void {
  const declared = Array.isArray(prompt.arguments) ? prompt.arguments.filter(Boolean) : [];
  for (const key of Object.keys(args).filter((key) => !declared.some(({ name }) => name === key)))
    context.warn(`"${prompt.name}" declares no argument "${key}".`);
  const missing = declared.filter(({ name, required }) => required && !Object.hasOwn(args, name));
  if (missing.length === 0) return;
  const wanted = missing.map(
    ({ name, description }) => `${name}=…${description ? ` (${description})` : ''}`,
  );
  throw new ToolyardError('INVALID_ARGUMENTS', `"${prompt.name}" needs ${wanted.join(' and ')}.`);
}
