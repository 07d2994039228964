import { extensionKey, isJsonObject, type JsonObject, ToolyardError } from '@toolyard/core';
import { MASK } from '@toolyard/core/secrets';
import { z } from 'zod';
import { canonical } from './definition.js';
import { differsOnlyInMasks } from './older-masks.js';

/** The key of the list of extensions that have a sheet. */
export const INDEX_KEY = 'access/pinned-extensions';

const definition = z.custom<JsonObject>(isJsonObject);

const sheetSchema = z.object({
  version: z.literal(1),
  extension: z.string(),
  tools: z.array(
    z.object({
      originalName: z.string(),
      name: z.string(),
      approved: definition.optional(),
      pending: definition.optional(),
      /** Its masks are known to stand for secrets. Release 1 masked more, and has no such member. */
      checked: z.boolean().optional(),
    }),
  ),
  /** Of an extension with `per`, the other definitions that its instances have listed. */
  variants: z
    .array(
      z.object({ originalName: z.string(), name: z.string(), definition, approved: z.boolean() }),
    )
    .optional(),
});

const indexSchema = z.object({ version: z.literal(1), extensions: z.array(z.string()) });

/** The pins of one extension, as they are stored. */
export type PinSheet = z.infer<typeof sheetSchema>;
export type Pin = PinSheet['tools'][number];

/** A tool as it is now. */
export interface Sighting {
  originalName: string;
  name: string;
  definition: JsonObject;
}

/** The key of an extension's sheet. */
export function sheetKey(extension: string): string {
  return `access/pins/${extensionKey(extension)}`;
}

/** Parses a stored sheet; `undefined` if there is none. */
export function readSheet(stored: unknown, extension: string): PinSheet | undefined {
  return read(sheetSchema, stored, sheetKey(extension));
}

/** Parses the stored list of extensions. */
export function readIndex(stored: unknown): string[] {
  return read(indexSchema, stored, INDEX_KEY)?.extensions ?? [];
}

/**
 * The sheet after seeing these tools: what is not as approved is pending, unless it is `trusted`.
 * A tool and its `versions`, each given with the name of that tool, share their approvals.
 */
export function withSightings(
  sheet: PinSheet,
  seen: readonly Sighting[],
  trusted: boolean,
  versions: ReadonlyMap<string, string>,
): PinSheet {
  const pins = new Map(sheet.tools.map((pin) => [pin.originalName, pin]));
  const keyOf = (name: string, definition: unknown) =>
    canonical([versions.get(name) ?? name, definition]);
  const approvals = new Set(sheet.tools.map((pin) => keyOf(pin.originalName, pin.approved)));
  for (const { originalName, name, definition } of seen) {
    const pin = pins.get(originalName);
    const pinned = pin?.approved;
    const isApproved =
      trusted ||
      approvals.has(keyOf(originalName, definition)) ||
      (!pin?.checked && differsOnlyInMasks(pinned, definition));
    const approved = isApproved ? definition : pinned;
    pins.set(originalName, {
      originalName,
      name,
      ...(approved && { approved }),
      ...(!isApproved && { pending: definition }),
      ...(canonical([approved, definition]).includes(MASK) && { checked: true }),
    });
  }
  return { ...sheet, tools: [...pins.values()] };
}

function read<Value>(schema: z.ZodType<Value>, stored: unknown, key: string): Value | undefined {
  if (stored === undefined) return undefined;
  const parsed = schema.safeParse(stored);
  if (parsed.success) return parsed.data;
  const isLater = isJsonObject(stored) && Number(stored.version) > 1;
  throw new ToolyardError(
    'CONFIG_INVALID',
    isLater
      ? `The pins under "${key}" in the store were saved by a later version of Toolyard. Upgrade this one.`
      : `The pins under "${key}" in the store are damaged. Restore that value, or delete it to pin anew.`,
  );
}
