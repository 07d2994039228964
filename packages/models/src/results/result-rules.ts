import type { ImageType } from './image-header.js';

/** What a provider takes as the result of a call. */
export interface ResultRules {
  /** Whether the format carries images to the model. If not, they are only for the host. */
  showsImages: boolean;
  imageTypes: readonly ImageType[];
  /** The length of one image's base64. */
  maxImageChars: number;
  /** An image's width or height, in pixels. */
  maxImageSide: number;
  maxImages: number;
  /** More than `images` images are taken only if none has a side over `side` pixels. */
  crowd?: { images: number; side: number };
  maxTextChars: number;
  /** For all the results of one reply: three quarters of a request, which holds the rest too. */
  maxBytes: number;
}

const MIB = 2 ** 20;

export const ANTHROPIC_RESULTS: ResultRules = {
  showsImages: true,
  imageTypes: ['image/png', 'image/jpeg', 'image/gif', 'image/webp'],
  // Anthropic's own endpoint takes twice this; Bedrock and Vertex AI do not.
  maxImageChars: 5 * MIB,
  maxImageSide: 8000,
  maxImages: 100,
  crowd: { images: 20, side: 2000 },
  maxTextChars: 10 * MIB,
  maxBytes: 24e6,
};

export const GEMINI_RESULTS: ResultRules = {
  showsImages: true,
  imageTypes: ['image/png', 'image/jpeg', 'image/webp'],
  maxImageChars: 7e6,
  maxImageSide: Infinity,
  maxImages: 3000,
  maxTextChars: 10 * MIB,
  maxBytes: 15e6,
};

/** For OpenAI and an unknown provider. A saved result's images may yet be shown to another one. */
export const STRICTEST_RESULTS: ResultRules = {
  ...ANTHROPIC_RESULTS,
  showsImages: false,
  maxBytes: GEMINI_RESULTS.maxBytes,
};

/** For a format whose images never reach a model, so that no provider's limits apply to them. */
export const IMAGES_FOR_HOST: Partial<ResultRules> = {
  showsImages: false,
  imageTypes: ANTHROPIC_RESULTS.imageTypes,
  maxImageChars: Infinity,
  maxImageSide: Infinity,
};
