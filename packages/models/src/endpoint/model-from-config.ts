import { parseSection, type SecretStore, ToolyardError } from '@toolyard/core';
import { z } from 'zod';
import { type ChatModel, openaiCompatibleModel } from './openai-compatible-model.js';

/** Where the key that `api_key_env` names is looked up, in this order. */
export interface ModelFromConfigOptions {
  /** It may also name a proxy. Default: the process's environment. */
  environment?: Readonly<Record<string, string | undefined>>;
  /** Default none. */
  secrets?: Pick<SecretStore, 'get'>;
}

const section = z.strictObject(
  {
    base_url: z.string('must be a URL, such as http://localhost:11434/v1'),
    name: z.string("must be the model's name").min(1),
    api_key_env: z
      .string('must be the name of the variable that holds the key, such as OPENAI_API_KEY')
      .regex(/^[A-Za-z_]\w*$/)
      .nullish(),
    timeout: z
      .number('must be a number of seconds, above 0 and at most 86400')
      .positive()
      .max(86_400)
      .nullish(),
  },
  'must be a map with only base_url, name, api_key_env and timeout',
);

/** Builds the model of a `model` section; none if that is absent. Throws `CONFIG_INVALID`. */
export function modelFromConfig(
  raw: unknown,
  { environment = globalThis.process?.env ?? {}, secrets }: ModelFromConfigOptions = {},
): ChatModel | undefined {
  if (raw === undefined || raw === null) return undefined;
  const { base_url, name, api_key_env: variable, timeout } = parseSection('model', section, raw);
  return openaiCompatibleModel({
    baseUrl: base_url,
    model: name,
    environment,
    timeoutMs: timeout ? Math.ceil(timeout * 1000) : undefined,
    async apiKey() {
      if (!variable) return undefined;
      const key = environment[variable] || (await secrets?.get(variable));
      if (key) return key;
      // What does not look like a variable's name may be the key itself, put there by mistake.
      const shown = /^[A-Z\d_]+$/.test(variable) ? variable : 'the variable';
      throw new ToolyardError(
        'CONFIG_INVALID',
        `The model's key is missing. Set ${shown}, which model.api_key_env names, or save it as a secret.`,
      );
    },
  });
}
