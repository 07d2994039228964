import { type AnyNode, type Function as FunctionNode, type Program, parse } from 'acorn';
import { transform } from 'sucrase';
import type { Failure } from '../messages.js';
import { markLines } from './mark-lines.js';

const FENCED = /^([^`]*)(`{3,})[\w-]*[ \t]*\r?\n([\s\S]*)\2[^`]*$/;
/** A fence on one line, or one that is not closed. */
const LOOSE_FENCE = /^(\s*)`{3,}(?:(?:[jt]s|javascript|typescript)\b)?([\s\S]*?)(?:`{3,}\s*)?$/;
/** The text before a fence that is only an example in a comment. */
const OPEN_COMMENT = /(?:^|\n)[ \t]*(?:\/\/.*|\/\*(?:(?!\*\/)[\s\S])*)$/;
const EXPORT = /^export\s+(default\s+)?/;
/** A last statement of these kinds can only be meant as the result. */
const VALUE = /^(Identifier|TemplateLiteral|(Member|Chain|Object|Array)Expression)$/;

type Named = [name: string, node: AnyNode & FunctionNode];

/** A script that cannot be run as it is written. */
export class SourceError extends Error implements Failure {
  constructor(
    message: string,
    readonly line: number | undefined,
  ) {
    super(message);
  }
}

/** What a model wrote, as the JavaScript of an async function, with each line where it was. */
export function prepareSource(code: string): string {
  const { text, program } = readAnyForm(code);
  return markLines(`(async function () {${bodyOf(text, program)}\n})`);
}

function readAnyForm(code: string): { text: string; program: Program } {
  const [whole, before = '', , inner] = FENCED.exec(code) ?? [];
  const unfenced = whole ? `${lineBreaksOf(before)}\n${inner}` : undefined;
  // Backticks in a row are also template literals, so a fence can pass for code.
  const isFenced =
    unfenced !== undefined && !/[;=({]\s*$/m.test(before) && !OPEN_COMMENT.test(before);
  const text = (isFenced ? unfenced : code.replace(LOOSE_FENCE, '$1$2')).replace(
    /^\uFEFF?#!.*/,
    '',
  );
  if (/^\s*(async\s+)?function\s*\(/.test(text)) return read(`(${text.replace(/;\s*$/, '')}\n)`);
  return read(text);
}

function read(source: string): { text: string; program: Program } {
  try {
    const { code: text } = transform(source, {
      transforms: ['typescript'],
      disableESTransforms: true,
    });
    const program = parse(text, {
      ecmaVersion: 'latest',
      allowReturnOutsideFunction: true,
      allowAwaitOutsideFunction: true,
      allowImportExportEverywhere: true,
      onToken({ type, start, end }) {
        if (type.label === 'num') refuseRounding(text.slice(start, end), text, start);
      },
    });
    return { text, program };
  } catch (error) {
    if (error instanceof SourceError || !(error instanceof Error)) throw error;
    const { line } = (error as { loc?: { line?: number } }).loc ?? {};
    throw new SourceError(`SyntaxError: ${error.message.replace(/ \(\d+:\d+\)$/, '')}`, line);
  }
}

/** A long id that a model copied into its script would otherwise be sent as another. */
function refuseRounding(literal: string, text: string, start: number): void {
  if (!/^[1-9]\d{15,20}$/.test(literal) || `${Number(literal)}` === literal) return;
  const message = `JavaScript would round ${literal}. Write ${literal}n, which tools get as that exact number.`;
  throw new SourceError(message, lineAt(text, start));
}

function lineBreaksOf(text: string): string {
  return text.replace(/[^\n]/g, '');
}

function lineAt(text: string, offset: number): number {
  return text.slice(0, offset).split('\n').length;
}

/** Drops `export`, and has the script return what its main function does, if it has one. */
function bodyOf(text: string, program: Program): string {
  const statements = program.body.filter(
    (node) =>
      node.type !== 'EmptyStatement' &&
      !('directive' in node && node.directive) &&
      !(node.type === 'ExportNamedDeclaration' && !node.declaration),
  );
  const functions = new Map(statements.flatMap(functionsOf));
  const last = statements.findLast(({ type }) => !/^(Function|Export\w+)Declaration$/.test(type));
  const onlyDeclares = statements.every(({ type }) => type.endsWith('Declaration'));
  let ending = '';
  let [body, from] = ['', 0];
  for (const node of program.body) {
    let own = text.slice(node.start, node.end);
    if (node.type === 'ImportDeclaration' || node.type === 'ExportAllDeclaration') {
      const message = 'A script cannot import. Remove this line: "tools" is already there.';
      throw new SourceError(message, lineAt(text, node.start));
    }
    const bare = own.replace(EXPORT, lineBreaksOf).replace(/;$/, '');
    if (node.type === 'ExportDefaultDeclaration') {
      const { declaration: value } = node;
      const name = isFunction(value) && value.id ? value.id.name : undefined;
      own = name ? bare : `const __default = (${bare});`;
      const main = value.type === 'Identifier' ? functions.get(value.name) : value;
      const known = value.type === 'Identifier' ? value.name : name;
      const others = statements.filter((other) => other !== node);
      if (!main || !isFunction(main)) ending = 'return __default';
      else if (!known || !isUsedBy(others, known))
        ending = `return ${name ?? '__default'}${argumentsFor(main)}`;
    } else if (node.type === 'ExportNamedDeclaration') {
      own = node.declaration ? `${bare};` : lineBreaksOf(own);
    } else if (node === last && node.type === 'ExpressionStatement') {
      const { expression } = node;
      if (isFunction(expression)) own = `;return (${bare})${argumentsFor(expression)};`;
      else if (VALUE.test(expression.type) || callsOwnFunction(expression, functions))
        own = `;return (${bare});`;
    }
    body += text.slice(from, node.start) + own;
    from = node.end;
  }
  const main = statements.length === 1 ? [...functions.keys()][0] : 'main';
  const node = main && onlyDeclares && !isUsedBy(statements, main) && functions.get(main);
  if (!ending && node) ending = `return ${main}${argumentsFor(node)}`;
  return `${body}${text.slice(from)}\n;${ending}`;
}

/** Whether code outside the function of that name refers to it. Strings and members' names do not. */
function isUsedBy(part: unknown, name: string): boolean {
  if (typeof part !== 'object' || part === null) return false;
  const node = part as AnyNode;
  if (node.type === 'Identifier') return node.name === name;
  if ('id' in node && node.id?.type === 'Identifier' && node.id.name === name) return false;
  const isLabel = (key: string) =>
    /^(key|property)$/.test(key) && 'computed' in node && !node.computed;
  return Object.entries(node).some(([key, child]) => !isLabel(key) && isUsedBy(child, name));
}

function isFunction(node: AnyNode): node is AnyNode & FunctionNode {
  return /^(FunctionDeclaration|(Arrow)?FunctionExpression)$/.test(node.type);
}

/** The functions that a statement declares, by name. */
function functionsOf(node: AnyNode): Named[] {
  if (node.type.startsWith('Export') && 'declaration' in node && node.declaration)
    return functionsOf(node.declaration);
  if (node.type === 'FunctionDeclaration' && node.id) return [[node.id.name, node]];
  if (node.type !== 'VariableDeclaration') return [];
  return node.declarations.flatMap(({ id, init }): Named[] =>
    id.type === 'Identifier' && init && isFunction(init) ? [[id.name, init]] : [],
  );
}

/** Whether it is like `main()`, `await main().catch(…)` or `(async () => {…})()`. */
function callsOwnFunction(node: AnyNode, functions: ReadonlyMap<string, unknown>): boolean {
  if (node.type === 'AwaitExpression') return callsOwnFunction(node.argument, functions);
  if (node.type !== 'CallExpression') return false;
  const { callee } = node;
  if (callee.type === 'MemberExpression') return callsOwnFunction(callee.object, functions);
  return isFunction(callee) || (callee.type === 'Identifier' && functions.has(callee.name));
}

/** Models write both `(tools) => …` and `({ tools }) => …`. */
function argumentsFor({ params: [first] }: FunctionNode): string {
  const takesBoth =
    first?.type === 'ObjectPattern' &&
    first.properties.some((one) => 'key' in one && 'name' in one.key && one.key.name === 'tools');
  if (takesBoth) return '({ tools, console })';
  return first && first.type !== 'AssignmentPattern' ? '(tools, console)' : '()';
}
