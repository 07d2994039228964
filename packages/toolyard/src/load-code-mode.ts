import { lazyImport } from '@toolyard/sdk';

/** Gives `codeMode`, which only `serve --code` needs. */
export const loadCodeMode = lazyImport(async () => (await import('@toolyard/code-mode')).codeMode);
