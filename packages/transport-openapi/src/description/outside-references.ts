import { realpath } from 'node:fs/promises';
import { unescape as percentDecoded } from 'node:querystring';
import { fileURLToPath, pathToFileURL } from 'node:url';
import type { ParserOptions } from '@apidevtools/json-schema-ref-parser';
import { type JsonObject, messageOf, ToolyardError } from '@toolyard/core';
import { lazyImport } from '@toolyard/sdk';
import { invalidConfig } from '../errors.js';
import { parseDocument } from './parse-document.js';
import { MAX_DOCUMENT_BYTES, nameOf, type Reading, readDocument } from './read-document.js';

const loadParser = lazyImport(() => import('@apidevtools/json-schema-ref-parser'), {
  openFiles: 32,
});

const MAX_DOCUMENTS = 5000;
const MAX_AT_ONCE = 8;

/**
 * Copies into the description what it refers to below these places. The parser is given no way to
 * read but ours. A reference that cannot be followed stays as it is, and costs only what uses it.
 */
export async function withOutsideReferences(
  document: JsonObject,
  url: URL,
  places: readonly URL[],
  reading: Reading,
): Promise<{ document: JsonObject; problems: string[] }> {
  const { $RefParser, JSONParserErrorGroup } = await loadParser();
  const read = boundedReader({ ...reading, admit: await admission(places) });
  const faults: unknown[] = [];
  const noting = (error: unknown): never => {
    faults.push(error);
    throw error;
  };
  const options: ParserOptions = {
    continueOnError: true,
    resolve: {
      file: false,
      http: false,
      allowed: { canRead: true, read: (file: { url: string }) => read(file.url).catch(noting) },
    },
    parse: {
      ...{ json: false, yaml: false, text: false, binary: false },
      parsed: {
        canParse: true,
        allowEmpty: true,
        parse: ({ data }: { data: unknown }) => Object(data).value,
      },
    },
  };
  try {
    await new $RefParser().bundle(
      url.protocol === 'file:' ? fileURLToPath(url) : url.href,
      document,
      options,
    );
  } catch (error) {
    if (!(error instanceof JSONParserErrorGroup))
      throw invalidConfig(
        `The references of ${nameOf(url)} cannot be followed: ${messageOf(error)}`,
      );
  }
  reading.signal.throwIfAborted();
  // Starting without it would leave tools out until the next restart, and a failed start is retried.
  const passing = faults.find(
    (fault) => fault instanceof ToolyardError && fault.code === 'UNAVAILABLE',
  );
  if (passing) throw passing;
  return { document, problems: faults.map(messageOf) };
}

function boundedReader(reading: Reading): (address: string) => Promise<{ value: unknown }> {
  const lanes: Promise<unknown>[] = [];
  let count = 0;
  let size = 0;
  async function read(address: string): Promise<{ value: unknown }> {
    reading.signal.throwIfAborted();
    if (size > MAX_DOCUMENT_BYTES) throw tooMany();
    // The parser names a file by its percent-encoded path.
    const isUrl = /^[a-z][a-z\d+.-]+:/i.test(address);
    const place = isUrl ? new URL(address) : pathToFileURL(percentDecoded(address));
    const { text, url } = await readDocument(place, reading);
    size += text.length;
    return parseDocument(text, nameOf(url));
  }
  return async (address) => {
    if (++count > MAX_DOCUMENTS) throw tooMany();
    const lane = count % MAX_AT_ONCE;
    const turn = Promise.allSettled([lanes[lane]]).then(() => read(address));
    lanes[lane] = turn;
    return turn;
  };
}

function tooMany(): ToolyardError {
  return invalidConfig(
    `The description refers to more than ${MAX_DOCUMENTS} documents or ${MAX_DOCUMENT_BYTES / 2 ** 20} MiB, and the rest are not read. Bundle it into one file.`,
  );
}

async function admission(places: readonly URL[]): Promise<(url: URL) => Promise<void>> {
  const allowed = await Promise.all(places.map(withoutLinks));
  return async (url) => {
    const real = await withoutLinks(url);
    if (allowed.some((place) => isBelow(real, place))) return;
    throw invalidConfig(
      `${nameOf(real)} is not read, since outside_refs does not allow it. List it there.`,
    );
  };
}

/** A path that leads nowhere is judged as it is written. */
async function withoutLinks(url: URL): Promise<URL> {
  return url.protocol === 'file:' && url.host === ''
    ? realpath(url).then(pathToFileURL, () => url)
    : url;
}

function isBelow(url: URL, place: URL): boolean {
  if (url.protocol !== place.protocol || url.host !== place.host) return false;
  const [path = '', folder = ''] = [url, place].map(({ pathname }) => percentDecoded(pathname));
  if (/[/\\]\.\.([/\\;]|$)/.test(path)) return false;
  const prefix = folder.replace(/\/?$/, '/');
  // A description often lies beside `.env` or `.git`, and a reference could copy those into a tool.
  const isHidden = url.protocol === 'file:' && path.slice(prefix.length - 1).includes('/.');
  return `${path}/`.startsWith(prefix) && !isHidden;
}
