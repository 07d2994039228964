import { messageOf, type SecretStore, ToolyardError } from '@toolyard/core';
import { lookUpSecret } from '@toolyard/core/variables';
import { defineSection, type SectionArgument } from '@toolyard/sdk/sections';
import { z } from 'zod';
import { type ChatModel, openaiCompatibleModel } from './openai-compatible-model.js';

/** Where the key that `api_key_env` names is looked up, in this order. */
export interface ModelFromConfigOptions {
  /** It may also name a proxy. Default: the process's environment. */
  environment?: Readonly<Record<string, string | undefined>>;
  /** Default none. */
  secrets?: Pick<SecretStore, 'get'>;
}

const settings = z.strictObject(
  {
    base_url: z
      .string('must be a URL, such as http://localhost:11434/v1')
      .describe('An OpenAI-compatible endpoint, which often ends in /v1.'),
    name: z.string("must be the model's name").min(1).describe("The model's name there."),
    api_key_env: z
      .string('must be the name of the variable that holds the key, such as OPENAI_API_KEY')
      .regex(/^[A-Za-z_]\w*$/)
      .nullish()
      .describe('The variable or secret that holds the key.'),
    timeout: z
      .number('must be a number of seconds, above 0 and at most 86400')
      .positive()
      .max(86_400)
      .nullish()
      .describe('Seconds that one answer may take.'),
  },
  'must be a map with only base_url, name, api_key_env and timeout',
);

/** The `model` section. */
export const modelSection = defineSection({
  name: 'model',
  schema: settings.optional().describe('The language model for the parts that can use one.'),
  build: (given, options: ModelFromConfigOptions) => ({ model: given && modelOf(given, options) }),
});

/** Builds the model of a `model` section; none if that is absent. Throws `CONFIG_INVALID`. */
export function modelFromConfig<const Given extends object>(
  raw: SectionArgument<Given, typeof modelSection.schema>,
  options: ModelFromConfigOptions = {},
): ChatModel | undefined {
  const given = modelSection.parse(raw);
  return given && modelOf(given, options);
}

function modelOf(
  { base_url, name, api_key_env: variable, timeout }: z.output<typeof settings>,
  { environment = globalThis.process?.env ?? {}, secrets }: ModelFromConfigOptions,
): ChatModel {
  return openaiCompatibleModel({
    baseUrl: base_url,
    model: name,
    environment,
    timeoutMs: timeout ? Math.ceil(timeout * 1000) : undefined,
    async apiKey() {
      if (!variable) return undefined;
      // What does not look like a variable's name may be the key itself, put there by mistake.
      const shown = /^[A-Z\d_]+$/.test(variable) ? variable : 'the variable';
      const key = await lookUpSecret(variable, { environment, secrets }).catch((error) => {
        throw new ToolyardError('CONFIG_INVALID', messageOf(error).replaceAll(variable, shown));
      });
      if (key) return key;
      throw new ToolyardError(
        'CONFIG_INVALID',
        `The model's key is missing. Set ${shown}, which model.api_key_env names, or save it as a secret.`,
      );
    },
  });
}
