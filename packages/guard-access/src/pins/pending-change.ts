import { createHash } from 'node:crypto';
import type { JsonObject } from '@toolyard/core';
import { lazyImport } from '@toolyard/sdk';
import { codePointName } from '../invisible-text.js';
import { canonical } from './definition.js';
import type { Pin } from './pin-sheet.js';

const loadDiff = lazyImport(() => import('diff'), { openFiles: 24 });

/** A tool that is withheld until it is approved. */
export interface PendingChange {
  /** The public name. */
  tool: string;
  /** The name of the extension that has the tool. */
  extension: string;
  /** The extension's own name for the tool. */
  originalName: string;
  /** `new` when no definition of it has been approved. */
  kind: 'changed' | 'new';
  /** The approved definition against the present one, as lines marked `-` and `+`. */
  difference: string;
  /** Stands for the present definition, so that only what was shown can be approved. */
  fingerprint: string;
}

/** A hash of a definition. */
export function fingerprintOf(definition: JsonObject): string {
  return createHash('sha256').update(canonical(definition)).digest('hex');
}

/** Describes a pin's pending definition for a person. */
export async function describeChange(
  extension: string,
  { name, originalName, approved }: Pin,
  pending: JsonObject,
): Promise<PendingChange> {
  const { structuredPatch } = await loadDiff();
  const [before, after] = [approved ? asText(approved) : '', asText(pending)];
  const patch = structuredPatch('', '', before, after, '', '', { context: 3, maxEditLength: 2000 });
  const marked = (mark: string, text: string) => text.replace(/^(?=.)/gm, mark);
  const difference = patch
    ? patch.hunks.map((hunk) => hunk.lines.join('\n')).join('\n …\n')
    : marked('-', before) + marked('+', after);
  return {
    tool: name,
    extension,
    originalName,
    kind: approved ? 'changed' : 'new',
    difference,
    fingerprint: fingerprintOf(pending),
  };
}

/** Hidden and control characters are spelled out, so that a terminal shows all and obeys none. */
function asText(definition: JsonObject): string {
  const members = Object.keys(definition)
    .sort()
    .map((member) => {
      const value = definition[member];
      const text = typeof value === 'string' ? value : canonical(value, 2);
      return `${member}: ${text.replace(/\r?\n/g, '\n  ')}\n`;
    });
  const unseen = /(?!\n)[\p{Cc}\p{Zl}\p{Zp}\p{Default_Ignorable_Code_Point}]/gu;
  return members.join('').replace(unseen, (character) => `<${codePointName(character)}>`);
}
