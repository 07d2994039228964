import { isJsonObject } from '@toolyard/core';
import * as z from 'zod';
import {
  anyObject,
  changed,
  integer,
  listOf,
  members,
  objectOf,
  oneOf,
  only,
  prose,
  string,
} from './rules.js';

/** The stock clients ask more of `lastModified` than the schema does. */
const timestamp = z.iso.datetime({ offset: true });

export const priority = only((value) => typeof value === 'number' && value >= 0 && value <= 1);

export const annotations = objectOf(
  members({
    audience: listOf(oneOf('user', 'assistant')),
    priority,
    lastModified: only((value) => timestamp.safeParse(value).success),
  }),
);

/** A `data:` URL with an SVG often has these. */
const NOT_IN_URI = /[^\w!#$&'()*+,./:;=?@[\]~%-]+|%(?![\da-f]{2})/gi;

const icon = members({ mimeType: string, sizes: listOf(string), theme: oneOf('light', 'dark') });

const icons = listOf((value, note) => {
  if (!isJsonObject(value) || typeof value.src !== 'string' || !URL.canParse(value.src)) return;
  const src = value.src.replace(NOT_IN_URI, (text) => encodeURI(Buffer.from(text).toString()));
  if (src === value.src) return icon(value, note);
  note('the URI of an icon is percent-encoded');
  return changed(icon(value, note), { src });
});

/** What tools, prompts, resources and templates all have. */
export const DESCRIBED = { name: prose, title: prose, description: prose, icons, _meta: anyObject };

/** A resource, a template or a link. */
export const resourceMembers = members({
  ...DESCRIBED,
  mimeType: string,
  size: integer,
  annotations,
});

/** The `_meta` of a question or a result, which the 1.x client reads by the same rules. */
export const messageMeta = objectOf(
  members({
    progressToken: only((value) => typeof value === 'string' || Number.isSafeInteger(value)),
    'io.modelcontextprotocol/related-task': only(
      (value) => isJsonObject(value) && typeof value.taskId === 'string',
    ),
  }),
);
