export { type DecodedText, type DecodeTextOptions, decodeText } from './decode-text.js';
