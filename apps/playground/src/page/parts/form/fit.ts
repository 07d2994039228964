import { parseJson } from '@toolyard/core/json';
import { type Draft, draftAt, mistakeIn, type Row, rowsOf, textOf } from './draft.js';
import type { ObjectShape, Shape, Spec } from './shape.js';

/** Shared out among required members, so that an object which requires itself comes to an end. */
const MOST_OPENED = 1000;

/** Whether this shape's input can show the draft. */
export function fits(shape: Shape, draft: Draft | undefined): boolean {
  if (!draft) return true;
  if (shape.kind === 'json') return true;
  if (shape.kind === 'null') return draft.kind === 'json' && draft.text === 'null';
  if (shape.kind !== 'choice') return shape.kind === draft.kind;
  const text = textOf(draft);
  return shape.options.some((option) => textOf(option.draft) === text);
}

/** The index of the shape that shows a draft best, or -1 if only JSON can. */
export function bestFit(shapes: Shape[], draft: Draft | undefined): number {
  if (!draft) return 0;
  const scores = shapes.map((shape) => {
    if (shape.kind === 'json' || !fits(shape, draft)) return -1;
    return shape.kind === 'object' ? fittingRows(shape, draft).length : 0;
  });
  const best = Math.max(...scores);
  return best < 0 ? -1 : scores.indexOf(best);
}

function fittingRows({ members }: ObjectShape, draft: Draft | undefined): Row[] {
  return rowsOf(draft).filter((row) => {
    const member = members.find(({ name }) => name === row.key);
    return member?.spec().shapes.some((shape) => fits(shape, row.draft));
  });
}

/** What a required field starts with: its default, its one possible value, or an empty collection. */
function startOf({ preset, shapes: [shape] }: Spec, room = MOST_OPENED): Draft | undefined {
  return preset && textOf(preset) !== 'null' ? preset : emptyOf(shape, room);
}

/** What a shape holds before anything is typed into it. */
export function emptyOf(shape: Shape, room = MOST_OPENED): Draft | undefined {
  if (shape.kind === 'null') return { kind: 'json', text: 'null' };
  if (shape.kind === 'list') return { kind: 'list', rows: [] };
  if (shape.kind === 'choice' && shape.options.length === 1) return shape.options[0]?.draft;
  if (shape.kind !== 'object' || room < 1) return undefined;
  const required = shape.members.filter((member) => member.required);
  const rows = required.map(({ name, spec }, id) => {
    return { id, key: name, draft: startOf(spec(), room / Math.max(2, required.length)) };
  });
  return { kind: 'object', rows: rows.filter((row) => row.draft) };
}

/** The draft after the user has chosen another shape. It keeps what that shape can hold. */
export function reshape(draft: Draft | undefined, shape: Shape): Draft | undefined {
  // Looking through the menu does not set a field to an empty list or object.
  const empty = emptyOf(shape);
  const fresh = ['[]', '{}'].includes(textOf(empty)) ? undefined : empty;
  if (!draft || textOf(draft) === 'null') return fresh;
  const text = 'text' in draft ? draft.text : '';
  const isJson = !mistakeIn({ kind: 'json', text });
  if (shape.kind === 'json') return { kind: 'json', text: isJson ? text : textOf(draft) };
  const read = isJson && draft.kind === 'json' ? draftAt(Object(parseJson(`[${text}]`)), 0) : draft;
  if (shape.kind === 'object' && draft.kind === 'object') {
    const kept = fittingRows(shape, draft);
    const added = rowsOf(empty).filter((row) => kept.every(({ key }) => key !== row.key));
    return { kind: 'object', rows: [...added, ...kept].map((row, id) => ({ ...row, id })) };
  }
  if (fits(shape, read)) return read;
  return text && (shape.kind === 'text' || shape.kind === 'number')
    ? { kind: shape.kind, text }
    : fresh;
}
