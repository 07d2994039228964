import type { Config } from '@toolyard/config';
import { ToolyardError } from '@toolyard/core';
import { type ChatModel, modelSection, openaiCompatibleModel } from '@toolyard/models';
import type { LiveState } from '../protocol.js';
import type { Masker } from '../secrets/masker.js';
import type { Yard } from '../wiring/assemble.js';

const DEFAULT_TIMEOUT = 120;
/** Local servers take any key, and suggest one such as `ollama`, `EMPTY` or `lm-studio`. */
const PLACEHOLDER = /^([A-Za-z]?[a-z]{1,11}|[A-Z]{1,12}|[a-z]{1,6}-[a-z]{1,8})$/;

interface Settings {
  baseUrl: string;
  model: string;
  apiKey: string | undefined;
  /** How long the model may be silent, in seconds. */
  timeout: number;
}

/** The model that the chat talks to. Its key is kept here, in memory, and never given back. */
export class ChatEndpoint {
  #current: (Settings & { client: ChatModel }) | undefined;

  private constructor(private readonly masker: Masker) {}

  /** Begins with the config's `model`, if it has one. */
  static async of(yard: Yard, { sections }: Config, masker: Masker): Promise<ChatEndpoint> {
    const endpoint = new ChatEndpoint(masker);
    const given = modelSection.parse(sections.model);
    if (!given || !yard.model) return endpoint;
    const { base_url, name, api_key_env: variable, timeout } = given;
    const apiKey = variable ? (process.env[variable] ?? (await yard.secrets.get(variable))) : '';
    endpoint.#conceal(apiKey);
    endpoint.#current = {
      baseUrl: base_url,
      model: name,
      apiKey,
      timeout: timeout ?? DEFAULT_TIMEOUT,
      client: yard.model,
    };
    return endpoint;
  }

  /** Without a new key, the old one is kept only for the same address. */
  set({ baseUrl, model, apiKey: key, timeout }: Settings): void {
    const old = this.#current;
    const isSameAddress = old && [old.baseUrl, this.masker.mask(old.baseUrl)].includes(baseUrl);
    const settings = isSameAddress
      ? { baseUrl: old.baseUrl, model, apiKey: key || old.apiKey }
      : { baseUrl, model, apiKey: key || undefined };
    this.#conceal(key);
    const client = openaiCompatibleModel({ ...settings, timeoutMs: Math.ceil(timeout * 1000) });
    this.#current = { ...settings, timeout, client };
  }

  /** What the page may know. */
  describe(): LiveState['chat'] {
    if (!this.#current) return null;
    const { baseUrl, model, apiKey, timeout } = this.#current;
    return { baseUrl: this.masker.mask(baseUrl), model, hasKey: Boolean(apiKey), timeout };
  }

  get client(): ChatModel {
    if (this.#current) return this.#current.client;
    throw new ToolyardError('CONFIG_INVALID', 'No model is set. Name an endpoint first.');
  }

  #conceal(key: string | undefined): void {
    if (key && !PLACEHOLDER.test(key)) this.masker.conceal(key);
  }
}
