import type { Completion, CompletionRequest, ReadOptions } from '../contract/index.js';
import type { Core } from '../core.js';
import type { Audience } from '../lifecycle/audience.js';
import type { PromptDirectory } from './prompts.js';
import { readFrom } from './read.js';
import type { ResourceDirectory } from './resources.js';

/** Asks the owner of a prompt or template for values of one of its arguments. */
export function complete(
  core: Core,
  { prompts, resources }: { prompts: PromptDirectory; resources: ResourceDirectory },
  request: CompletionRequest,
  options: ReadOptions,
): Promise<Completion> {
  const { ref } = request;
  const find = async (audience: Audience) => {
    if (ref.type !== 'ref/prompt')
      return { ...(await resources.find(ref.uri, audience, options.extension)), ref };
    const { instance, originalName } = await prompts.find(ref.name, audience);
    return { instance, ref: { ...ref, name: originalName } };
  };
  const subject = ref.type === 'ref/prompt' ? ref.name : ref.uri;
  return readFrom(core, subject, options, find, async (extension, call, found) => {
    return (await extension.complete?.({ ...request, ref: found.ref }, call)) ?? { values: [] };
  });
}
