import { ToolyardError } from '@toolyard/core';
import { MASK } from '@toolyard/core/secrets';
import { structuredPatch } from 'diff';
import { findSecrets } from '../masking/mask-config.js';
import { maskText } from '../masking/secret-text.js';
import { parseConfig } from '../parse-config.js';

/** A unified diff of two versions of a config, with what looks like a secret in either masked. */
export function maskedDiff(path: string, before: string, after: string): string {
  if (before === after) return '';
  const secrets = [before, after]
    .flatMap((text) => secretsIn(text, path))
    .flatMap((secret) => [
      secret,
      JSON.stringify(secret).slice(1, -1),
      secret.replaceAll("'", "''"),
    ])
    .flatMap((spelling) => spelling.split('\n').map((line) => line.trim()))
    .filter(Boolean)
    .sort((one, other) => other.length - one.length);
  const mask = (line: string): string =>
    maskText(
      secrets.reduce((rest, secret) => rest.replaceAll(secret, MASK), line),
      { bare: false, onSecret: () => {} },
    );
  const { hunks } = structuredPatch(path, path, before, after, '', '', { context: 2 });
  const lines = hunks.flatMap(({ oldStart, oldLines, newStart, newLines, lines }) => [
    `@@ -${oldLines ? oldStart : oldStart - 1},${oldLines} +${newLines ? newStart : newStart - 1},${newLines} @@`,
    ...lines.map((line) => line.charAt(0) + mask(line.slice(1))),
  ]);
  return `${[`--- ${path}`, `+++ ${path}`, ...lines].join('\n')}\n`;
}

function secretsIn(text: string, file: string): string[] {
  try {
    return findSecrets(parseConfig(text, { file })).map(({ value }) => value);
  } catch (error) {
    // In a text that is no config, secrets are known only by their shape.
    if (error instanceof ToolyardError) return [];
    throw error;
  }
}
