import type { Content, ResourceResult } from './contract/index.js';
import { isJsonObject } from './json-object.js';

/** A part of one of the kinds that MCP has today. Unlike `Content`, it narrows on `type`. */
export type KnownContent = Content &
  (
    | { type: 'text'; text: string }
    | { type: 'image'; data: string; mimeType: string }
    | { type: 'audio'; data: string; mimeType: string }
    | { type: 'resource'; resource: ResourceResult['contents'][number] }
    | { type: 'resource_link'; uri: string; name: string }
  );

/** Whether a part is of a known kind, and has the members that its kind requires. */
export function isKnownContent(part: Content): part is KnownContent {
  const strings = (...members: unknown[]) => members.every((each) => typeof each === 'string');
  if (part.type === 'text') return strings(part.text);
  if (part.type === 'image' || part.type === 'audio') return strings(part.data, part.mimeType);
  if (part.type === 'resource') return isJsonObject(part.resource) && strings(part.resource.uri);
  return part.type === 'resource_link' && strings(part.uri, part.name);
}
