import { access, constants, mkdir, open, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { unescape as percentDecoded } from 'node:querystring';
import { usageError } from './usage-error.js';

const MAX_FILES = 1000;
const MAX_NAME_CHARACTERS = 50;
const MAX_NUMBER = 10_000;
/** Windows' devices, and the files that the next command would take for its config or lock, and run. */
const RESERVED = /^(?:(?:con|prn|aux|nul|com\d|lpt\d)(?:\.|$)|toolyard\.(?:ya?ml|lock)$)/i;
/** The types whose usual ending is not their subtype. */
const ENDINGS = new Map([
  ['jpeg', 'jpg'],
  ['mpeg', 'mp3'],
  ['plain', 'txt'],
  ['markdown', 'md'],
  ['gzip', 'gz'],
  ['wave', 'wav'],
]);

/** What is to be a file. The server chose `uri` and `mimeType`, and either may be anything. */
export interface Attachment {
  /** The file's name, if the URI gives none. */
  kind: string;
  uri?: unknown;
  mimeType?: unknown;
  content: Buffer | string;
}

/** Makes the folder before anything is called, so that a result is not fetched and then lost. */
export async function prepareFolder(folder: string | undefined): Promise<void> {
  if (folder === undefined) return;
  try {
    await mkdir(folder, { recursive: true });
    await access(folder, constants.W_OK);
  } catch (error) {
    throw usageError(`--save needs a folder that can be written to: ${Object(error).message}`);
  }
}

/** Writes each as a new file in the folder, and gives its path as soon as it is whole. */
export async function* saveFiles(
  folder: string,
  attachments: readonly Attachment[],
): AsyncGenerator<string> {
  if (attachments.length > MAX_FILES)
    throw new Error(`There are over ${MAX_FILES} files to save. Take them from --json instead.`);
  const lastNumbers = new Map<string, number>();
  for (const attachment of attachments) {
    const [stem, ending] = nameOf(attachment);
    for (let number = (lastNumbers.get(stem + ending) ?? 0) + 1; ; number++) {
      if (number > MAX_NUMBER)
        throw new Error(`${folder} has too many files like ${stem}${ending}. Use another folder.`);
      const path = join(folder, `${stem}${number > 1 ? `-${number}` : ''}${ending}`);
      if (!(await writeNew(path, attachment.content))) continue;
      lastNumbers.set(stem + ending, number);
      yield path;
      break;
    }
  }
}

/** False if the name is taken, even by a link that leads nowhere. */
async function writeNew(path: string, content: Buffer | string): Promise<boolean> {
  const file = await open(path, 'wx').catch((error) => {
    if (error.code !== 'EEXIST') throw error;
  });
  if (!file) return false;
  try {
    await file.writeFile(content).finally(() => file.close());
    return true;
  } catch (error) {
    await rm(path, { force: true });
    throw error;
  }
}

/** Only letters, digits, `_`, `-` and inner dots are kept: no path, hidden file or option. */
function nameOf({ kind, uri, mimeType, content }: Attachment): [stem: string, ending: string] {
  const path = typeof uri === 'string' ? percentDecoded(uri.replace(/[?#].*/s, '')) : '';
  const last = path.split(/[/\\:]/).findLast(Boolean) ?? '';
  const words = last.slice(-1000).replace(/[^\p{L}\p{N}\p{M}_.-]+/gu, '_');
  const name = words.replace(/^[._-]+|[._]+$/g, '');
  const [, stem = '', own] = /^(.*?)(\.[a-z\d]{1,8})?$/i.exec(name) ?? [];
  const [, subtype] = /^\w+\/(?:x-)?([a-z\d]{1,8})(?:\+\w+)?(?:;|$)/.exec(String(mimeType)) ?? [];
  const usual = typeof content === 'string' ? 'txt' : 'bin';
  const ending = own ?? `.${ENDINGS.get(subtype ?? '') ?? subtype ?? usual}`;
  const short = [...stem].slice(0, MAX_NAME_CHARACTERS).join('') || kind;
  return [RESERVED.test(short + ending) ? `${kind}-${short}` : short, ending];
}
