import type { JsonObject } from '@toolyard/core';
import { exactNumber } from '@toolyard/core/json';
import { memo } from 'react';
import { pretty } from '../link/json.js';
import { count } from '../parts/format.js';

/** Characters that draw nothing or reorder their neighbours. */
const UNSEEN = /(?!\n)[\p{Cc}\p{Cf}\p{Zl}\p{Zp}\p{Default_Ignorable_Code_Point}]/gu;
const PIECE = /.{1,10000}/gsu;
const LONG_CHARS = 300;
const LONG_LINES = 6;

/** Every argument of a call, whole. Each has its own box, so that a long one pushes no other out of sight. */
export const CallArguments = memo(({ args }: { args: JsonObject }) => {
  const shown = Object.keys(args).map((name) => ({
    name,
    text: visible(exactNumber(args, name) ?? pretty(args[name])),
  }));
  if (shown.length === 0) return <p className="muted">It has no arguments.</p>;
  return (
    <>
      {shown.length > 1 && <h3>{count(shown.length, 'argument')}</h3>}
      <dl className="arguments">
        {shown.map(({ name, text }) => (
          <div key={name}>
            <dt>
              <code>{visible(name)}</code>
              {isLong(text) && (
                <small> {count(text.length, 'character')}, scroll to read all</small>
              )}
            </dt>
            <dd className={isLong(text) ? 'long' : undefined}>
              <pre>
                {text.match(PIECE)?.map((piece, place) => (
                  <span key={place}>{piece}</span>
                ))}
              </pre>
            </dd>
          </div>
        ))}
      </dl>
      {shown.some(({ text }) => text.includes('***')) && (
        <small>*** may stand for a secret, which the tool gets as it is.</small>
      )}
    </>
  );
});

function isLong(text: string): boolean {
  return text.length > LONG_CHARS || text.split('\n').length > LONG_LINES;
}

function visible(text: string): string {
  return text.replace(UNSEEN, (char) => `\\u{${char.codePointAt(0)?.toString(16)}}`);
}
