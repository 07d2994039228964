import { ToolyardError } from '@toolyard/core';
import { MASK } from '@toolyard/core/secrets';
import { structuredPatch } from 'diff';
import { findSecrets } from '../masking/mask-config.js';
import { maskText } from '../masking/secret-text.js';
import { parseConfig } from '../parse-config.js';
import { parseTree } from '../syntax/parse-tree.js';
import { toValue } from '../syntax/tree.js';

const NAMES_A_SECRET =
  /^(?:env_keys|env_http_headers|\w+_env_var|client_secret_key|private_key_key)$/;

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
  const patterns = [...new Set(secrets)].map((secret) => [secret, asWord(secret)] as const);
  const mask = (line: string): string =>
    maskText(
      patterns.reduce(
        (rest, [secret, pattern]) => (rest.includes(secret) ? rest.replace(pattern, MASK) : rest),
        line,
      ),
      { bare: false, onSecret: () => {} },
    );
  const { hunks } = structuredPatch(path, path, before, after, '', '', { context: 2 });
  const lines = hunks.flatMap(({ oldStart, oldLines, newStart, newLines, lines }) => [
    `@@ -${oldLines ? oldStart : oldStart - 1},${oldLines} +${newLines ? newStart : newStart - 1},${newLines} @@`,
    ...lines.map((line) => line.charAt(0) + mask(line.slice(1))),
  ]);
  return `${[`--- ${path}`, `+++ ${path}`, ...lines].join('\n')}\n`;
}

/** A secret of a few letters is also a part of many words. */
function asWord(secret: string): RegExp {
  const escaped = secret.replace(
    /[^\w\s]/g,
    (sign) => `\\u${sign.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
  return new RegExp(secret.length < 6 ? `(?<!\\w)${escaped}(?!\\w)` : escaped, 'g');
}

function secretsIn(text: string, file: string): string[] {
  try {
    const read = findSecrets(parseConfig(text, { file }));
    // Entries that cannot run and a client's own settings are not in what was read.
    const data = JSON.stringify(toValue(parseTree(text, () => {})) ?? {}, (key, value) =>
      NAMES_A_SECRET.test(key) ? undefined : value,
    );
    const written = findSecrets({ sections: Object(JSON.parse(data)) }).filter(
      ({ value }) => !/^\$|^\{env:/.test(value),
    );
    return [...read, ...written].map(({ value }) => value);
  } catch (error) {
    // In a text that is no config, secrets are known only by their shape.
    if (error instanceof ToolyardError) return [];
    throw error;
  }
}
