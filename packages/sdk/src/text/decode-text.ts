/*! The build includes a part of @exodus/bytes. Copyright (c) 2024-2025 Exodus Movement, MIT License. */
import { isUtf8 } from 'node:buffer';
import { getBOMEncoding, TextDecoder } from '@exodus/bytes/encoding-lite.js';

/** What to do about invalid bytes. By default each becomes U+FFFD. */
interface DecodeTextOptions {
  /** Throws a `TypeError` instead. Default false. */
  fatal?: boolean;
  /** The encoding of bytes that are neither UTF-16 nor valid UTF-8. Default none. */
  fallback?: 'windows-1252';
}

/** The text of a file, and how it was stored. */
export interface DecodedText {
  /** The text, without its byte order mark. */
  text: string;
  /** The encoding in which it was read. */
  encoding: 'utf-8' | 'utf-16le' | 'utf-16be' | 'windows-1252';
  /** Whether the bytes begin with a byte order mark. */
  bom: boolean;
}

// YAML 1.2, section 5.2: without a mark, the zero byte of the first character gives the order.
const UNMARKED = ['utf-16be', 'utf-16le'] as const;

/** Decodes a file that is UTF-8, or UTF-16 of either byte order, with or without a byte order mark. */
export function decodeText(bytes: Uint8Array, options: DecodeTextOptions = {}): DecodedText {
  const { fatal = false, fallback } = options;
  const marked = getBOMEncoding(bytes);
  const unicode = marked ?? UNMARKED[bytes.subarray(0, 2).indexOf(0)] ?? 'utf-8';
  const encoding = fallback && unicode === 'utf-8' && !isUtf8(bytes) ? fallback : unicode;
  return { text: new TextDecoder(encoding, { fatal }).decode(bytes), encoding, bom: !!marked };
}
