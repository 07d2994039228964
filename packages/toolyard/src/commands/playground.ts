import { once } from 'node:events';
import { resolve } from 'node:path';
import { messageOf } from '@toolyard/core';
import { hasCode } from '@toolyard/sdk/node';
import type { Session } from '../cli/session.js';
import { readingConfig, usageError } from '../cli/usage-error.js';

const PACKAGE = '@toolyard/playground';

interface Playground {
  startPlayground(options: {
    config: string | undefined;
    port: number;
    workingDirectory: string;
  }): Promise<{ url: string; close(): Promise<void> }>;
  openInBrowser(url: string): Promise<void>;
}

export async function playground(
  session: Session,
  flags: { port?: number; open: boolean; samples?: boolean },
): Promise<void> {
  const { output, signal } = session;
  const { startPlayground, openInBrowser }: Playground = await import(locate());
  const [file, another] = flags.samples ? [] : session.config.files();
  if (another !== undefined)
    throw usageError('The playground edits its config, so it takes only one. Give --config once.');
  const config = file === undefined ? undefined : resolve(file);
  session.drainOnSignal();
  const { url, close } = await readingConfig(
    startPlayground({ config, port: flags.port ?? 0, workingDirectory: process.cwd() }),
  );
  try {
    output.result({ url }, () => `Toolyard playground: ${url}`);
    output.note(`It runs ${config ?? 'the samples'}.`);
    output.note('Whoever has this address can run programs as you. Press Ctrl-C to stop.');
    if (flags.open && output.interactive) {
      await openInBrowser(url).catch((error) =>
        output.note(`No browser opened: ${messageOf(error)}`),
      );
    }
    if (!signal.aborted) await once(signal, 'abort');
  } finally {
    await close();
  }
}

function locate(): string {
  try {
    return import.meta.resolve(PACKAGE);
  } catch (error) {
    if (!hasCode(error, 'ERR_MODULE_NOT_FOUND')) throw error;
    throw usageError(
      'The playground is not installed. Run "npm run pack" in a clone of Toolyard, and then install all of its tarballs here: npm install path/to/clone/tarballs/*.tgz',
      'NOT_FOUND',
    );
  }
}
