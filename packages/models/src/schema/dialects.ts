import {
  ANTHROPIC_RESULTS,
  GEMINI_RESULTS,
  IMAGES_FOR_HOST,
  type ResultRules,
  STRICTEST_RESULTS,
} from '../results/result-rules.js';
import type { PatternSyntax } from './pattern-fault.js';

/** Whose rules schemas are rewritten to. `openai-strict` is OpenAI's strict function calling. */
export type ModelProvider = 'openai' | 'openai-strict' | 'anthropic' | 'gemini';

/** Totals over one schema. `chars` are those of its names and choices. */
export interface SchemaSize {
  properties: number;
  choices: number;
  chars: number;
}

/** What a provider takes. */
export interface Dialect {
  label: string;
  maxTools: number;
  results: ResultRules;
  /** Matches the characters that a property's key may not have. */
  oddKeyCharacters: RegExp;
  /** Default: any length, and an empty key, is fine. */
  maxKeyChars?: number;
  patterns: PatternSyntax;
  /** The most levels of schemas inside each other, the root included. */
  maxDepth: number;
  /** Set where only a subset of JSON Schema is taken. Then every value needs one described type. */
  subset?: {
    /** The keywords that are kept, beside those that give the structure. */
    keywords: ReadonlySet<string>;
    formats: ReadonlySet<string>;
    /** Matches what a string in an enum may not have, or be. */
    oddChoice: RegExp;
    /** An enum of more than `choices` values may have only `chars` characters. */
    longEnum?: { choices: number; chars: number };
    maxSize?: SchemaSize;
  };
  /** Objects are closed and all properties required, with null standing for absence. */
  strict?: boolean;
  /** OpenAPI's manner: `nullable`, enums of strings alone, and no references. */
  openApi?: boolean;
}

const words = (text: string) => new Set(text.split(/\s+/));

const OPENAI: Dialect = {
  label: 'OpenAI',
  maxTools: 128,
  results: STRICTEST_RESULTS,
  oddKeyCharacters: /\p{Surrogate}/gu,
  patterns: 'common',
  // This bound is our own.
  maxDepth: 50,
};
const ANTHROPIC_KEYS = { oddKeyCharacters: /[^\w.-]/g, maxKeyChars: 64 };

export const DIALECTS: Readonly<Record<ModelProvider | 'portable', Dialect>> = {
  openai: OPENAI,
  'openai-strict': {
    ...OPENAI,
    strict: true,
    // Keys and choices become the literals of a grammar, which has no escapes.
    oddKeyCharacters: /["\\\p{Cc}\p{Surrogate}]/gu,
    subset: {
      keywords: words(`title description pattern multipleOf minimum maximum exclusiveMinimum
        exclusiveMaximum minItems maxItems`),
      formats: words('date-time time date duration email hostname ipv4 ipv6 uuid'),
      oddChoice: /["\\\p{Cc}]/gu,
      longEnum: { choices: 250, chars: 15_000 },
      maxSize: { properties: 5000, choices: 1000, chars: 120_000 },
    },
  },
  anthropic: {
    ...ANTHROPIC_KEYS,
    label: 'Anthropic',
    maxTools: Infinity,
    results: ANTHROPIC_RESULTS,
    patterns: 'ecma',
    maxDepth: OPENAI.maxDepth,
  },
  gemini: {
    label: 'Gemini',
    maxTools: 512,
    results: GEMINI_RESULTS,
    oddKeyCharacters: /\W|^(?=\d)/g,
    maxKeyChars: 64,
    patterns: 'common',
    maxDepth: 32,
    openApi: true,
    subset: {
      keywords: words(`title description default pattern minimum maximum minItems maxItems
        minLength maxLength minProperties maxProperties`),
      formats: words('date-time'),
      oddChoice: /^$/,
    },
  },
  portable: {
    ...OPENAI,
    ...ANTHROPIC_KEYS,
    label: 'OpenAI, whose limit holds until a provider is named,',
  },
};

/** The dialect for a format in which only a result's text reaches the model. */
export function textOnly(dialect: Dialect): Dialect {
  return { ...dialect, results: { ...dialect.results, ...IMAGES_FOR_HOST } };
}
