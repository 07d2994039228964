import { byCodeUnits, comment, memberName, typeName } from './source-text.js';
import {
  anyOfKinds,
  type Definition,
  KIND,
  type Member,
  resolved,
  type Slot,
  type Type,
  union,
} from './type-tree.js';

/** The names that the text around the types uses. */
const RESERVED = ['Function', 'Promise', 'ToolResult', 'ToolyardTools'];
const LONGEST_REPEATED_WORD = 40;

/** How the types of one schema are written. */
export interface Style {
  /** Puts an object without comments on one line, and keeps the schema's order instead of sorting. */
  compact?: boolean;
  /** Also takes readonly arrays and values whose type is an interface, as arguments may be. */
  lenient?: boolean;
  /** What the names of its aliases begin with. */
  prefix?: string;
}

/** Writes types as source text, and gives a name to each definition that is used more than once. */
export class TypeWriter {
  readonly #names = new Map<Definition, string>();
  readonly #taken = new Set(RESERVED);
  readonly #pending: { definition: Definition; name: string; style: Style }[] = [];

  /** `indent` is that of the line on which the type begins. */
  write(type: Type, style: Style, indent: string): string {
    switch (type.form) {
      case 'word':
        return type.text;
      case 'reference':
        return isInlined(type.definition)
          ? this.write(type.definition.type, style, indent)
          : this.#nameOf(type.definition, style);
      case 'union': {
        const parts = type.parts.map((part) => this.write(part, style, indent));
        return [...new Set(style.compact ? parts : parts.sort(nullLast))].join(' | ');
      }
      case 'intersection':
        return type.parts.map((part) => this.#operand(part, style, indent)).join(' & ');
      case 'array':
        return (style.lenient ? 'readonly ' : '') + this.#array(type, style, indent);
      case 'object':
        return this.#object(type, style, indent);
    }
  }

  /** The aliases to which the written types refer, each after `keyword`, such as `export type`. */
  aliases(keyword: string, before = ''): string[] {
    const written: string[] = [];
    // Writing one may add more.
    for (const { definition, name, style } of this.#pending) {
      const type = this.write(definition.type, style, '');
      written.push(`${before}${comment(definition.comment, '')}${keyword} ${name} = ${type};`);
    }
    return written;
  }

  #nameOf(definition: Definition, style: Style): string {
    const known = this.#names.get(definition);
    if (known) return known;
    const stem = (style.prefix ?? '') + typeName(definition.name);
    let name = stem;
    for (let count = 2; this.#taken.has(name); count++) name = `${stem}${count}`;
    this.#taken.add(name);
    this.#names.set(definition, name);
    this.#pending.push({ definition, name, style });
    return name;
  }

  /** A type that an operator may follow. */
  #operand(type: Type, style: Style, indent: string): string {
    if (type.form === 'reference' && isInlined(type.definition))
      return this.#operand(type.definition.type, style, indent);
    const text = this.write(type, style, indent);
    return 'parts' in type || (type.form === 'array' && style.lenient) ? `(${text})` : text;
  }

  #array(
    { first, required, rest }: Type & { form: 'array' },
    style: Style,
    indent: string,
  ): string {
    if (first.length === 0) return `${this.#operand(rest.type, style, indent)}[]`;
    // Under `?` and `...` the compiler resolves an array at once, and would find its alias circular.
    const optional = ({ type }: Slot) =>
      this.#operand(hasAliasInArray(type) ? anyOfKinds(type.kinds) : type, style, indent);
    const items = first.map((slot, index) =>
      index + 1 <= required ? this.write(slot.type, style, indent) : `${optional(slot)}?`,
    );
    if (rest.type.kinds !== 0) items.push(`...${optional(rest)}[]`);
    return `[${items.join(', ')}]`;
  }

  #object({ members, others }: Type & { form: 'object' }, style: Style, indent: string): string {
    const inner = `${indent}  `;
    const ordered = style.compact
      ? members
      : [...members].sort((a, b) => byCodeUnits(a.name, b.name));
    const lines = ordered.map((member) => {
      const { name, required, slot } = member;
      const type = this.write(slot.type, style, inner) + (isInherited(member) ? ' | Function' : '');
      const code = `${memberName(name)}${required ? '' : '?'}: ${type}`;
      return { note: comment(commentOf(slot), inner), code };
    });
    if (others)
      lines.push({
        note: '',
        code: `[key: string]: ${this.#index(members, others, style, inner)}`,
      });
    const isPlain = lines.every(({ note, code }) => !note && !code.includes('\n'));
    if (isPlain && (style.compact || members.length === 0))
      return `{ ${lines.map(({ code }) => code).join('; ')} }`;
    return `{\n${lines.map(({ note, code }) => `${note}${inner}${code};\n`).join('')}${indent}}`;
  }

  /** An index signature must admit the listed members too. Repeating more than words would explode. */
  #index(members: Member[], others: Slot[], style: Style, indent: string): string {
    const listed = members.map(({ slot }) => resolved(slot.type));
    const type = union([...others.map((slot) => slot.type), ...listed]);
    const isLoose =
      (type.form === 'word' && type.text === 'unknown') ||
      members.some(isInherited) ||
      listed.some(({ kinds }) => kinds & (KIND.object | KIND.array));
    // No other index signature takes a value whose type is an interface.
    if (isLoose) return style.lenient ? 'any' : 'unknown';
    const absent = members.some(({ required }) => !required) ? ' | undefined' : '';
    return this.write(type, style, indent) + absent;
  }
}

/** Of the definitions in a cycle, the one through which it is entered has two uses. */
function isInlined({ uses, type }: Definition): boolean {
  return uses === 1 || (type.form === 'word' && type.text.length <= LONGEST_REPEATED_WORD);
}

function hasAliasInArray(type: Type, inArray = false): boolean {
  if (type.form === 'reference')
    return isInlined(type.definition) ? hasAliasInArray(type.definition.type, inArray) : inArray;
  if (type.form === 'array')
    return [...type.first, type.rest].some((slot) => hasAliasInArray(slot.type, true));
  return 'parts' in type && type.parts.some((part) => hasAliasInArray(part, inArray));
}

/** To the compiler, an object that leaves out `constructor` or `valueOf` has the inherited one. */
function isInherited({ name, required }: Member): boolean {
  return !required && !name.startsWith('__') && name in Object.prototype;
}

function commentOf({ comment: own, type }: Slot): string {
  if (own || type.form !== 'reference') return own;
  return isInlined(type.definition) ? type.definition.comment : '';
}

function nullLast(a: string, b: string): number {
  return Number(a === 'null') - Number(b === 'null') || byCodeUnits(a, b);
}
