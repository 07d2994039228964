import fc from 'fast-check';
import { expect, test } from 'vitest';
import { partsOf } from './parts-of.js';

const divide = (query: string) => partsOf(query, async () => {});
const textsOf = async (query: string) => (await divide(query)).map(({ text }) => text);
const wrapped = 'Please have a look at the report that the sales team sent me on';

test.for([
  ['Read the file. Is it sunny?', ['Read the file.', 'Is it sunny?']],
  ['1. Read it\r\n2) Send it\n- File it', ['Read it', 'Send it', 'File it']],
  ['read the file and then send an email', ['read the file', 'send an email']],
  ['read the file, draw a chart, and send it on', ['read the file', 'draw a chart', 'send it on']],
  ['find a recipe with salt and pepper', ['find a recipe with salt and pepper']],
  ['open v1.2 of example.org/a.txt', ['open v1.2 of example.org/a.txt']],
  [`${wrapped}\nthe first of May`, [`${wrapped} the first of May`]],
  [
    '先查明天的火车票，然后看上海的天气。写入文件',
    ['先查明天的火车票', '看上海的天气。', '写入文件'],
  ],
  ['1、查火车票\n2.看天气', ['查火车票', '看天气']],
  ['ファイルを読んで、天気を調べて', ['ファイルを読んで', '天気を調べて']],
  ['查看北京、上海、广州的天气', ['查看北京、上海、广州的天气']],
  ['Send it. Send it.\n---', ['Send it.']],
] as const)('divides %j', async ([query, parts]) => {
  expect(await textsOf(query)).toEqual(parts);
});

test.for([
  ['fenced code', '```js\nsave the user\n```'],
  ['a log', '10:00:01 started\n10:00:02 no user. Retrying\n10:00:03 stopped'],
  ['a stack', 'TypeError(bad)\n  at save (a.js:1:2)\n  at main (b.js:3:4)'],
  ['an underlined stack', 'File <a>, line 3\n  x = d[k]\n      ~~~~^^^\nKeyError(k)'],
  ['an underlined error', 'a.ts(1,5): error\nlet x = y;\n    ~~~~~\nb.ts(2,1): error'],
  ['tildes in a fence', '```\nsave the user\n~~~\nno such user\n```'],
  ['a fence in a fence', '````md\nsave it\n```\nthe user\n```\n````'],
  ['a fence of tildes', '~~~ js\r\nsave the user\r\n~~~'],
] as const)('takes %s for one part of less weight', async ([, pasted]) => {
  const parts = await divide(`Look at this:\n${pasted}\nReport the bug.`);
  expect(parts.map(({ weight }) => weight)).toEqual([1, 0.5, 1]);
});

test('a request of one line is not taken for code', async () => {
  expect(await divide('run select(x) where x = 1;')).toMatchObject([{ weight: 1 }]);
});

test.for(['a\n', '\n', '。', 'a b c, '])('pauses all along a text of many %j', async (unit) => {
  let pauses = 0;
  await partsOf(unit.repeat(500), async () => void pauses++);
  expect(pauses).toBeGreaterThanOrEqual(500);
});

test('every word is in a part that fits the window of an embedder', async () => {
  const gap = fc.constantFrom(' ', ' ', '. ', ', ', ' and ', '\n', '\n- ', '\n```\n', '。', ' = ');
  const property = fc.asyncProperty(
    fc.array(gap, { maxLength: 300, size: 'max' }),
    async (gaps) => {
      const texts = await textsOf(gaps.map((after, n) => `w${n}x${after}`).join(''));
      expect(texts.filter((text) => text.length > 400)).toEqual([]);
      const words = new Set(texts.join(' ').match(/w\d+x/g));
      expect(words.size).toBe(gaps.length);
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 50 });
  expect((await textsOf(`${'火'.repeat(999)}车`)).map(({ length }) => length)).toEqual([400, 200]);
});
