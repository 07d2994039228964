import { stringifyJson } from '@toolyard/core/json';
import stringWidth from 'string-width';
import { oneLine, paint, printable } from '../cli/output.js';
import type { Described } from '../operations/describe.js';
import type { Parameter } from './parameters.js';

const MAX_CHOICES = 50;
const HINTS = [
  ['readOnlyHint', 'read-only', 'may change things'],
  ['destructiveHint', 'may destroy data', 'destroys nothing'],
  ['idempotentHint', 'safe to repeat', 'not safe to repeat'],
  ['openWorldHint', 'reaches outside systems', 'reaches no outside system'],
] as const;

/** A tool's help page. `example` is the lines of its last section. */
export function renderDescription(described: Described, example: string[]): string {
  const { tool, parameters, output } = described;
  const { annotations = {}, description = '' } = tool;
  const title = oneLine(String(tool.title ?? annotations.title ?? ''));
  const hints = HINTS.flatMap(([key, yes, no]) => {
    // MCP gives these two no meaning for a tool that is read-only.
    const isMoot = annotations.readOnlyHint && /^(destructive|idempotent)/.test(key);
    return isMoot || typeof annotations[key] !== 'boolean' ? [] : annotations[key] ? yes : no;
  });
  const section = (heading: string, lines: string[]) =>
    lines.length > 0 ? [paint('bold', heading), ...lines] : [];
  const blocks = [
    [paint('bold', tool.name) + (title && ` (${title})`), ...wrapped(description, '  ')],
    section('Parameters:', parameters.length > 0 ? formLines(parameters, '', '  ') : ['  none']),
    section('Output:', formLines(output, '', '  ')),
    section('Hints from the server:', wrapped(hints.join(', '), '  ')),
    section(
      'Example:',
      example.map((line) => `  ${line}`),
    ),
  ];
  return blocks.flatMap((lines) => lines.join('\n') || []).join('\n\n');
}

function formLines(forms: Parameter[][], prefix: string, indent: string): string[] {
  const linesOf = (form: Parameter[], at: string) =>
    form.flatMap((parameter) => parameterLines(parameter, prefix, at));
  if (forms.length < 2) return linesOf(forms[0] ?? [], indent);
  return forms.flatMap((form, index) => [
    `${indent}${index === 0 ? 'either' : 'or'}:`,
    ...linesOf(form, `${indent}  `),
  ]);
}

function parameterLines(parameter: Parameter, prefix: string, indent: string): string[] {
  const { name, type, choices = [], limits = [], forms = [], omitted } = parameter;
  const path = prefix + oneLine(/^[^\s\p{C}]+$/u.test(name) ? name : JSON.stringify(name));
  const facts = [
    type,
    ...(parameter.required ? ['required'] : []),
    ...('default' in parameter ? [`default ${stringifyJson(parameter.default)}`] : []),
    ...limits,
  ];
  const shown = choices.slice(0, MAX_CHOICES).map((choice) => stringifyJson(choice));
  if (choices.length > MAX_CHOICES) shown.push(`and ${choices.length - MAX_CHOICES} more`);
  const details = [
    parameter.description,
    shown.length > 0 && `Choices: ${shown.join(', ')}`,
    omitted === 'recursive' && 'It has the same members as the object that holds it.',
    omitted === 'too large' && 'Its members are left out here. --json gives the whole schema.',
  ];
  const inner = `${indent}    `;
  return [
    `${indent}${paint('cyan', path)}  ${oneLine(facts.join(', '))}`,
    ...details.flatMap((text) => wrapped(text || '', inner)),
    ...formLines(forms, `${path}${type.includes('[]') ? '[]' : ''}.`, `${indent}  `),
  ];
}

/** The lines of a server's text. A terminal gets them broken at spaces, to keep the indent. */
function wrapped(text: string, indent: string): string[] {
  const { isTTY, columns } = process.stdout;
  const room = isTTY ? Math.max((columns || 100) - indent.length, 20) : Infinity;
  const plain = printable(text).trim();
  return (plain ? plain.split('\n') : []).flatMap((paragraph) => {
    const lines = [''];
    let width = 0;
    for (const word of paragraph.split(/(?<= )(?! )/)) {
      if (width > 0 && width + stringWidth(word.trimEnd()) > room) {
        lines.push('');
        width = 0;
      }
      lines[lines.length - 1] += word;
      width += stringWidth(word);
    }
    return lines.map((line) => (indent + line).trimEnd());
  });
}
