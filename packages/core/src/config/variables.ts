import type { ExtensionConfig } from '../contract/config.js';
import { canonicalText } from '../json-object.js';
import { ToolyardError } from '../toolyard-error.js';
import { missingCredentials } from '../variables/credential-references.js';
import {
  concealIfSecret,
  lookUpVariable,
  own,
  unsetMessage,
  type VariableSources,
} from '../variables/look-up.js';
import { findReferences, replaceReferences } from '../variables/references.js';

interface Sources extends VariableSources {
  /** The values of `${caller:NAME}`. */
  readonly credentials?: { readonly values: ReadonlyMap<string, string | undefined> };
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
    const { environment, secrets, credentials } = sources;
    this.#config = config;
    const conceal = (secret: string) => sources.redactor?.conceal(secret, config.name);
    this.#sources = { environment, secrets, credentials, redactor: { conceal } };
  }

  async resolve(): Promise<void> {
    const { envs = {}, env_keys = [] } = this.#config;
    const env = new Map<string, string>();
    for (const name of env_keys.filter((key) => !Object.hasOwn(envs, key))) {
      const value = await this.secret(name);
      if (value === undefined) throw this.#unset(name, true);
      env.set(name, value);
    }
    // Values of `envs` see literal ones but no expanded one, so that nothing is expanded twice.
    const literals = new Map(
      Object.entries(envs)
        .filter(([, text]) => findReferences(text, 'explicit').length === 0)
        .map(([name, text]) => [name, this.expand(text, { explicit: true })]),
    );
    for (const { name, source } of findReferences(canonicalText(this.#config), 'explicit'))
      if (source === 'env' && !literals.has(name) && !this.#lookedUp.has(name))
        await this.#lookUp(name);
    this.env = Object.fromEntries([...env, ...literals]);
    for (const [name, text] of Object.entries(envs)) {
      // This form passes a variable on if there is one. An empty one would hide a server's default.
      if (text === `\${env:${name}:-}` && this.#lookedUp.get(name) === undefined) continue;
      const value = this.expand(text, { explicit: true });
      concealIfSecret(name, value, this.#sources);
      env.set(name, value);
    }
    this.env = Object.freeze(Object.fromEntries(env));
  }

  expand(text: string, { explicit = false }: { explicit?: boolean } = {}): string {
    return replaceReferences(
      text,
      explicit ? 'explicit' : 'all',
      ({ name, source }) =>
        source === 'caller'
          ? this.#sources.credentials?.values.get(name)
          : (own(this.env, name) ?? this.#lookedUp.get(name) ?? this.#inherit(name)),
      ({ name, source }) =>
        source === 'caller'
          ? missingCredentials(this.#config.name, [name])
          : this.#unset(name, source === 'env'),
    );
  }

  async secret(name: string): Promise<string | undefined> {
    const value = own(this.env, name) ?? (await this.#lookUp(name));
    if (value !== undefined) this.#sources.redactor?.conceal(value);
    return value;
  }

  async haveChanged(): Promise<boolean> {
    for (const [name, value] of this.#inherited)
      if (own(this.#sources.environment, name) !== value) return true;
    for (const [name, value] of this.#lookedUp)
      if ((await lookUpVariable(name, this.#sources)) !== value) return true;
    return false;
  }

  async #lookUp(name: string): Promise<string | undefined> {
    const value = await lookUpVariable(name, this.#sources);
    this.#lookedUp.set(name, value);
    return value;
  }

  #inherit(name: string): string | undefined {
    const value = own(this.#sources.environment, name);
    this.#inherited.set(name, value);
    if (value !== undefined) concealIfSecret(name, value, this.#sources);
    return value;
  }

  #unset(name: string, storable: boolean): ToolyardError {
    const extension = this.#config.name;
    const ways = ` or in envs, or${storable ? '' : ' list it in env_keys and'}`;
    const message = unsetMessage(`Extension "${extension}"`, name, ways);
    return new ToolyardError('CONFIG_INVALID', message, { extension });
  }
}
