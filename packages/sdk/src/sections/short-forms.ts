import { isJsonObject } from '@toolyard/core';
import * as z from 'zod';

/**
 * A schema whose value may also be written in a `short` form, which `expand` turns into the full
 * one. Its input type and JSON Schema have both forms. Unlike a union, it reports the faulty field.
 */
export function withShortForm<Full extends z.ZodType, Short extends z.ZodType>(
  full: Full,
  short: Short,
  expand: (raw: unknown) => unknown,
): z.ZodType<z.output<Full>, z.input<Full> | z.input<Short>> {
  const forms = {
    // A getter, so that only somebody who asks for the JSON Schema pays for it.
    get anyOf() {
      return z.toJSONSchema(z.union([short, full]), { target: 'draft-7', io: 'input' }).anyOf;
    },
  };
  return z.any().meta(forms).pipe(z.preprocess(expand, full));
}

/** A list that may be written as its one item. */
export function oneOrMany<Item extends z.ZodType>(item: Item) {
  return withShortForm(z.array(item), item, (raw) => (Array.isArray(raw) ? raw : [raw]));
}

/** A map for which `true` stands for the defaults. `false` and absence give `undefined`. */
export function switchable<Settings extends z.ZodType>(settings: Settings) {
  const expand = (raw: unknown) => (raw === true ? {} : raw === false ? undefined : raw);
  return withShortForm(settings.optional(), z.boolean(), expand).optional();
}

/** A map in which null, which YAML writers leave in an unset field, is the same as no field. */
export function withoutNulls<Fields extends z.ZodType>(
  fields: Fields,
): z.ZodType<z.output<Fields>, z.input<Fields>> {
  const drop = (raw: z.input<Fields>): unknown =>
    isJsonObject(raw)
      ? Object.fromEntries(Object.entries(raw).filter(([, value]) => value !== null))
      : raw;
  return z.preprocess(drop, fields);
}
