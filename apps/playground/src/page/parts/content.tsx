import type { JsonObject, ToolResult } from '@toolyard/core';
import { useMemo, useState } from 'react';
import { indentJson, isObject, pretty } from '../link/json.js';
import { Button } from './button.js';
import { count } from './format.js';

const CHARS_AT_ONCE = 50_000;

/** Text as it is. A long one comes in pieces, since laying it all out would freeze the page. */
export function Text({ children: text }: { children: string }) {
  const [limit, setLimit] = useState(CHARS_AT_ONCE);
  return (
    <>
      <pre>{text.slice(0, limit)}</pre>
      {text.length > limit && (
        <Button onClick={() => setLimit(limit * 4)}>
          Show more ({count(text.length - limit, 'character')} left)
        </Button>
      )}
    </>
  );
}

function Written({ text }: { text: string }) {
  return <Text>{useMemo(() => indentJson(text), [text])}</Text>;
}

/** One part of a result, a resource or a prompt. Nothing in it is read as markup or fetched. */
export function Part({ part }: { part: JsonObject }) {
  const { text, data = part.blob, mimeType, resource } = part;
  if (isObject(resource)) return <Part part={resource} />;
  if (typeof text === 'string') return <Written text={text} />;
  const medium = /^(image|audio)\/[\w.+-]+$/.exec(String(mimeType))?.[1];
  if (typeof data !== 'string' || !medium) return <Text>{pretty(part)}</Text>;
  const src = `data:${mimeType};base64,${data}`;
  if (medium === 'image') return <img className="picture" src={src} alt={`Result, ${mimeType}`} />;
  // biome-ignore lint/a11y/useMediaCaption: MCP audio has no captions
  return <audio controls src={src} />;
}

/** A tool's content. A result that has none is shown whole, since it may have structured content. */
export function ResultContent({ result }: { result: ToolResult }) {
  if (result.content.length === 0) return <Text>{pretty(result)}</Text>;
  return <Parts parts={result.content} />;
}

/** Parts in order. */
export function Parts({ parts }: { parts: readonly JsonObject[] }) {
  return parts.map((part, index) => <Part key={index} part={part} />);
}
