import {
  ANTHROPIC_RESULTS,
  GEMINI_RESULTS,
  type ResultRules,
  STRICTEST_RESULTS,
} from '../results/result-rules.js';

/** Whose rules schemas are rewritten to. `openai-strict` is OpenAI's strict function calling. */
export type ModelProvider = 'openai' | 'openai-strict' | 'anthropic' | 'gemini';

/** What a provider takes. */
export interface Dialect {
  label: string;
  maxTools: number;
  results: ResultRules;
  /** Matches the characters that a property's key may not have. Default: any key is fine. */
  oddKeyCharacters?: RegExp;
  /** Set where only a subset of JSON Schema is taken. Then every value needs one described type. */
  subset?: {
    /** The keywords that are kept, beside those that give the structure. */
    keywords: ReadonlySet<string>;
    formats: ReadonlySet<string>;
  };
  /** Objects are closed and all properties required, with null standing for absence. */
  strict?: boolean;
  /** OpenAPI's manner: `nullable`, enums of strings alone, and no references. */
  openApi?: boolean;
}

const words = (text: string) => new Set(text.split(/\s+/));

export const DIALECTS: Readonly<Record<ModelProvider | 'portable', Dialect>> = {
  openai: { label: 'OpenAI', maxTools: 128, results: STRICTEST_RESULTS },
  'openai-strict': {
    label: 'OpenAI',
    maxTools: 128,
    results: STRICTEST_RESULTS,
    strict: true,
    subset: {
      keywords: words(`title description pattern multipleOf minimum maximum exclusiveMinimum
        exclusiveMaximum minItems maxItems`),
      formats: words('date-time time date duration email hostname ipv4 ipv6 uuid'),
    },
  },
  anthropic: {
    label: 'Anthropic',
    maxTools: Infinity,
    results: ANTHROPIC_RESULTS,
    oddKeyCharacters: /[^\w.-]/g,
  },
  gemini: {
    label: 'Gemini',
    maxTools: 512,
    results: GEMINI_RESULTS,
    oddKeyCharacters: /\W|^(?=\d)/g,
    openApi: true,
    subset: {
      keywords: words(`title description default pattern minimum maximum minItems maxItems
        minLength maxLength minProperties maxProperties`),
      formats: words('date-time'),
    },
  },
  portable: {
    label: 'OpenAI, whose limit holds until a provider is named,',
    maxTools: 128,
    results: STRICTEST_RESULTS,
    oddKeyCharacters: /[^\w.-]/g,
  },
};

/** The dialect for a format in which only a result's text reaches the model. */
export function textOnly(dialect: Dialect): Dialect {
  return { ...dialect, results: { ...dialect.results, showsImages: false } };
}
