// Fills in the required fields of a form as a user would. It reads the schema by itself, so that a
// mistake in how the page reads it shows as a difference.
import fc from 'fast-check';

const FORMATS = {
  uri: 'http://127.0.0.1/',
  email: 'user@example.com',
  date: '2020-01-02',
  'date-time': '2020-01-02T03:04:05Z',
  ipv4: '127.0.0.1',
  uuid: '00000000-0000-4000-8000-000000000000',
};

/** Resolves with the arguments that were entered, and the number of boxes and menus that took them. */
export async function fillRequired(form, root) {
  let inputs = 0;

  function resolve(schema) {
    const { $ref, anyOf, oneOf, ...rest } = Object(schema);
    const target = $ref
      ?.split('/')
      .slice(1)
      .reduce((holder, key) => holder[key], root);
    const next = target ?? (anyOf ?? oneOf)?.find(({ type, not }) => type !== 'null' && !not);
    if (next) return resolve({ ...rest, ...next });
    return { ...rest, type: [rest.type].flat().find((type) => type !== 'null') };
  }

  async function fill(given, path) {
    const schema = resolve(given);
    const field = form.locator(`[data-path=${JSON.stringify(path)}]`);
    if (schema.type === 'object') {
      const entries = [];
      for (const name of schema.required ?? [])
        entries.push([name, await fill(schema.properties?.[name], `${path}/${name}`)]);
      return Object.fromEntries(entries);
    }
    if (schema.type === 'array') {
      const items = [];
      while (items.length < (schema.minItems || 1)) {
        const place = `${path}/${items.length}`;
        // A required list starts with its default.
        if (items.length >= (schema.default?.length ?? 0))
          await field.locator('> fieldset > .row > button').click();
        items.push(await fill(schema.items, place));
      }
      return items;
    }
    inputs++;
    const choices = 'const' in schema ? [schema.const] : schema.enum;
    if (choices || schema.type === 'boolean') {
      const value = choices ? choices.at(-1) : false;
      const menu = field.locator('> select');
      await menu.waitFor();
      const labels = await menu.locator('option').allTextContents();
      const names = [value, JSON.stringify(value)];
      const fits = (label) => names.some((name) => label === name || label.endsWith(`(${name})`));
      await menu.selectOption({ index: labels.findLastIndex(fits) });
      return value;
    }
    const value = sampleOf(schema, inputs);
    await field.locator('> textarea').fill(schema.type ? String(value) : JSON.stringify(value));
    return value;
  }

  return { entered: await fill({ type: 'object', ...root }, ''), inputs };
}

/** A value that the schema allows, and that differs from its neighbours' where it can. */
function sampleOf(
  { type, format, pattern, minimum, exclusiveMinimum, maximum, minLength, maxLength },
  place,
) {
  if (type === 'number' || type === 'integer')
    return Math.min(Number(minimum ?? exclusiveMinimum ?? 0) + place, maximum ?? Infinity);
  if (pattern)
    return fc.sample(fc.stringMatching(new RegExp(pattern)), { seed: place }).find(Boolean);
  return FORMATS[format] ?? `text${place}`.padEnd(minLength, 'x').slice(0, maxLength);
}
