import type { ExtensionConfig } from '../contract/config.js';
import type { SecretStore } from '../contract/store.js';
import { canonicalText } from '../json-object.js';
import type { Redactor } from '../redactor.js';
import { messageOf, ToolyardError } from '../toolyard-error.js';

const EXPLICIT = /\$\{env:([^{}:]+)(?::-([^}]*))?\}/g;
const ANY = /\$\$|\$\{(?:env:([^{}:]+)|([A-Za-z_]\w*))(?::-([^}]*))?\}|\$([A-Za-z_]\w*)/g;
const SECRET_NAME = /token|secret|passw|pass$|pwd$|key$|key_|auth|credential|cookie|dsn$|pat$/i;
const TOKEN_LIKE = /^(?=.*\d)(?=.*[a-z])[\w+=-][\w+=.-]{15,}$/i;
const URL_PASSWORD = /:\/\/[^\s/:@]*:([^\s/@]+)@/;

interface Sources {
  readonly environment: Readonly<Record<string, string | undefined>>;
  readonly secrets: SecretStore;
  readonly redactor: Redactor;
}

/** One connection's variables. It remembers what it looked up, to tell when a secret has rotated. */
export class Variables {
  env: Readonly<Record<string, string>> = {};
  readonly #config: ExtensionConfig;
  readonly #sources: Sources;
  /** Found in the environment or the secret store. */
  readonly #lookedUp = new Map<string, string | undefined>();
  /** Found in the environment, where the secret store is not asked. */
  readonly #inherited = new Map<string, string | undefined>();

  constructor(config: ExtensionConfig, sources: Sources) {
    this.#config = config;
    this.#sources = sources;
  }

  async resolve(): Promise<void> {
    const { envs = {}, env_keys = [] } = this.#config;
    const env = new Map<string, string>();
    for (const name of env_keys.filter((key) => !Object.hasOwn(envs, key))) {
      const value = await this.secret(name);
      if (value === undefined) throw this.#unset(name, true);
      env.set(name, value);
    }
    for (const [, name = ''] of canonicalText(this.#config).matchAll(EXPLICIT)) {
      const literal = own(envs, name)?.includes('${env:') === false;
      if (!literal && !this.#lookedUp.has(name)) await this.#lookUp(name);
    }
    // Values of `envs` see literal ones but no expanded one, so that nothing is expanded twice.
    const literals = Object.entries(envs).filter(([, value]) => !value.includes('${env:'));
    this.env = Object.fromEntries([...env, ...literals]);
    for (const [name, text] of Object.entries(envs)) {
      // This form passes a variable on if there is one. An empty one would hide a server's default.
      if (text === `\${env:${name}:-}` && this.#lookedUp.get(name) === undefined) continue;
      const value = this.expand(text, { explicit: true });
      this.#concealIfSecret(name, value);
      env.set(name, value);
    }
    this.env = Object.freeze(Object.fromEntries(env));
  }

  expand(text: string, { explicit = false }: { explicit?: boolean } = {}): string {
    if (explicit)
      return text.replace(EXPLICIT, (_, name, fallback) => this.#value(name, fallback, true));
    return text.replace(ANY, (match, stored, braced, fallback, bare) =>
      match === '$$' ? '$' : this.#value(stored ?? braced ?? bare, fallback, stored !== undefined),
    );
  }

  async secret(name: string): Promise<string | undefined> {
    const value = own(this.env, name) ?? (await this.#lookUp(name));
    if (value !== undefined) this.#sources.redactor.conceal(value);
    return value;
  }

  async haveChanged(): Promise<boolean> {
    for (const [name, value] of this.#inherited) {
      if (own(this.#sources.environment, name) !== value) return true;
    }
    for (const [name, value] of this.#lookedUp)
      if ((await this.#fetch(name)) !== value) return true;
    return false;
  }

  async #lookUp(name: string): Promise<string | undefined> {
    const value = await this.#fetch(name);
    this.#lookedUp.set(name, value);
    if (value !== undefined) this.#concealIfSecret(name, value);
    return value;
  }

  async #fetch(name: string): Promise<string | undefined> {
    const { environment, secrets, redactor } = this.#sources;
    const inherited = own(environment, name);
    if (inherited !== undefined) return inherited;
    const stored = await secrets.get(name).catch((cause) => {
      throw new ToolyardError(
        'CONFIG_INVALID',
        `The secret ${name} could not be read: ${messageOf(cause)}`,
        { cause },
      );
    });
    if (stored !== undefined) redactor.conceal(stored);
    return stored;
  }

  #value(name: string, fallback: string | undefined, storable: boolean): string {
    const value = own(this.env, name) ?? this.#lookedUp.get(name) ?? this.#inherit(name);
    const chosen = value || (fallback ?? value);
    if (chosen === undefined) throw this.#unset(name, storable);
    return chosen;
  }

  #inherit(name: string): string | undefined {
    const value = own(this.#sources.environment, name);
    this.#inherited.set(name, value);
    if (value !== undefined) this.#concealIfSecret(name, value);
    return value;
  }

  #concealIfSecret(name: string, value: string): void {
    const { redactor } = this.#sources;
    const harmless = /^(true|false|none|null)$/i.test(value) || name === 'PWD';
    if ((SECRET_NAME.test(name) && !harmless) || TOKEN_LIKE.test(value)) redactor.conceal(value);
    redactor.conceal(URL_PASSWORD.exec(value)?.[1] ?? '');
  }

  #unset(name: string, storable: boolean): ToolyardError {
    const extension = this.#config.name;
    const store = `${storable ? '' : 'list it in env_keys and '}store it with "toolyard secret set ${name}"`;
    return new ToolyardError(
      'CONFIG_INVALID',
      `Extension "${extension}" needs the variable ${name}, which is not set. Set it in the environment or in envs, or ${store}.`,
      { extension },
    );
  }
}

function own(
  record: Readonly<Record<string, string | undefined>>,
  name: string,
): string | undefined {
  const value = record[name];
  return typeof value === 'string' ? value : undefined;
}
