import type { ExtensionConfig, SecretStore } from '@toolyard/core';
import { findReferences, unescapeLiterals, type VariableReference } from '@toolyard/core/variables';
import type { Config } from '../config.js';
import {
  AUTH_SCHEME,
  callerReferencesOf,
  referenceSyntaxOf,
  referencesOf,
} from '../values/entry-values.js';
import { type PlacedValue, withValues } from '../values/values.js';

const EXPANDED_FIELD = /^(?:cmd|args|envs|cwd|uri|headers|socket)$/;
const EXPANDED_SETTING = /^(?:store\.(?:redis|secret_key)|plugins\.(?:config|registry))(?:\.|$)/;

/** Where variables are looked up. */
export interface Stores {
  /** The store of the extensions that run now. */
  running?: Pick<SecretStore, 'get'>;
  /** The store that the values will be put in, if they will. */
  target?: Pick<SecretStore, 'get'>;
  /** Whether the file that the references will be put in uses a name for another value. Default: none is. */
  isUsed?(name: string, value: string): boolean;
}

/**
 * Takes values out of a config, and leaves references to new variables in their places. A variable
 * stands for all of the value that it is named after.
 */
export class Variables {
  /** What each new variable must be set to. */
  readonly values = new Map<string, string>();
  readonly #taken: Set<string>;

  constructor(
    config: Pick<Config, 'extensions' | 'sections'>,
    private readonly stores: Stores,
  ) {
    // A name that the config already uses may stand for another value.
    this.#taken = new Set(JSON.stringify([config.extensions, config.sections]).match(/\w+/g));
  }

  /** Whether a reference would be expanded in the masked places of a value. None is in a credential's default. */
  static fitsEntry(it: PlacedValue, masked: unknown): boolean {
    const hidesDefault = callerReferencesOf(it).some(
      ({ fallback, text }) => fallback && !String(masked).includes(text),
    );
    return typeof it.value === 'string' && EXPANDED_FIELD.test(String(it.path[0])) && !hidesDefault;
  }

  /** The same for a place in the sections. */
  static fitsSections({ path, value }: PlacedValue): boolean {
    return typeof value === 'string' && EXPANDED_SETTING.test(path.join('.'));
  }

  async outOfEntry(
    entry: ExtensionConfig,
    hidden: readonly PlacedValue[],
  ): Promise<ExtensionConfig> {
    const moved: PlacedValue[] = [];
    for (const it of hidden) {
      const [field, key] = it.path;
      const text = String(it.value);
      const [lead = '', option] = (field === 'args' && /^(?:--?)?([\w-]+)=(?=.)/s.exec(text)) || [];
      const label = option ?? it.flag ?? (typeof key === 'string' ? key : field);
      const rest = { ...it, value: text.slice(lead.length) };
      const parts = await this.#split(rest.value, referencesOf(rest), {
        syntax: referenceSyntaxOf(field),
        isSet: (name) => Boolean(entry.envs?.[name]),
      });
      moved.push({ ...it, value: lead + (await this.#join(parts, `${entry.name}_${label}`)) });
    }
    return followSiblings(entry, withValues(entry, moved));
  }

  async outOfSections<Sections>(
    sections: Sections,
    hidden: readonly PlacedValue[],
  ): Promise<Sections> {
    const moved: PlacedValue[] = [];
    for (const it of hidden) {
      const text = String(it.value);
      const syntax = it.path[1] === 'config' ? 'explicit' : 'braced';
      const parts = await this.#split(text, findReferences(text, syntax), {});
      moved.push({ ...it, value: await this.#join(parts, it.path.join('_')) });
    }
    return withValues(sections, moved);
  }

  /** Literal text and references by turns. A default may be the secret, so none is left. */
  async #split(
    text: string,
    references: readonly VariableReference[],
    { syntax, isSet }: { syntax?: 'explicit' | 'all'; isSet?(name: string): boolean },
  ): Promise<string[]> {
    const literal = (part: string): string => unescapeLiterals(part, syntax);
    const parts: string[] = [];
    let [pending, done] = ['', 0];
    for (const { text: written, index, name, fallback, source } of references) {
      pending += literal(text.slice(done, index));
      done = index + written.length;
      const stored = async () => process.env[name] ?? (source && this.stores.running?.get(name));
      const hasDefault = fallback && source !== 'caller';
      if (hasDefault && !isSet?.(name) && !(await stored())) {
        pending += fallback;
      } else {
        parts.push(pending, hasDefault ? `\${env:${name}}` : written);
        pending = '';
      }
    }
    return [...parts, pending + literal(text.slice(done))];
  }

  async #join(parts: readonly string[], label: string): Promise<string> {
    let text = '';
    for (const [index, part] of parts.entries()) {
      const isWhole = parts.length === 1;
      const stays =
        index % 2 === 1 || (!isWhole && /^[ :/,@]*$/.test(part.replace(AUTH_SCHEME, '')));
      text += stays ? part : await this.#refer(isWhole ? label : `${label}_PART`, part);
    }
    return text;
  }

  async #refer(label: string, value: string): Promise<string> {
    const words = label.toUpperCase().match(/[A-Z\d]+/g) ?? ['VALUE'];
    const base = words.join('_').replace(/^(?=\d)/, '_');
    let name = base;
    for (let count = 2; !(await this.#isFree(name, value)); count++) name = `${base}_${count}`;
    this.#taken.add(name);
    this.values.set(name, value);
    return `\${env:${name}}`;
  }

  async #isFree(name: string, value: string): Promise<boolean> {
    if (this.#taken.has(name) || this.stores.isUsed?.(name, value)) return false;
    return (process.env[name] ?? (await this.stores.target?.get(name)) ?? value) === value;
  }
}

/** One value of `envs` can refer to another only while that one is literal, so it follows it out. */
function followSiblings(
  { envs: before }: ExtensionConfig,
  entry: ExtensionConfig,
): ExtensionConfig {
  const { envs } = entry;
  if (!before || !envs) return entry;
  const hasLeft = ({ name, source }: VariableReference): boolean =>
    source !== 'caller' &&
    before[name] !== envs[name] &&
    findReferences(before[name] ?? '', 'explicit').length === 0;
  const followed = Object.entries(envs).map(([key, text]) => [
    key,
    findReferences(text, 'explicit')
      .filter(hasLeft)
      .reduce((all, it) => all.replace(it.text, () => envs[it.name] ?? ''), text),
  ]);
  return { ...entry, envs: Object.fromEntries(followed) };
}
