import type { SyntaxNode } from 'unbash';
import { knownProgram } from './known-programs.js';

/** The texts that this node of a script gives as input to a program that may run them, such as `ssh`. */
export function fedTexts(node: SyntaxNode): string[] {
  if (node.type === 'Command') return mayRunInput(node) ? hereTexts(node) : [];
  if (node.type !== 'Pipeline') return [];
  const feeding = node.commands.slice(0, Math.max(0, node.commands.findLastIndex(mayRunInput)));
  return feeding.flatMap((stage) => [...hereTexts(stage), ...printed(stage)]);
}

function mayRunInput(node: SyntaxNode): boolean {
  return node.type !== 'Command' || !knownProgram(node.name?.value ?? '')?.program.runsNothing;
}

function hereTexts(node: SyntaxNode): string[] {
  return (node.type === 'Command' ? node.redirects : []).flatMap((redirect) => {
    if (redirect.type === 'HereDoc') return redirect.body.text;
    return redirect.type === 'HereString' ? (redirect.target?.value ?? []) : [];
  });
}

function printed(node: SyntaxNode): string[] {
  if (node.type !== 'Command' || knownProgram(node.name?.value ?? '')?.name !== 'echo') return [];
  return [node.args.map(({ text }) => text).join(' ')];
}
