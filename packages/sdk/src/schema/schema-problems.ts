import type { ErrorObject } from 'ajv';
import { pointerKeys } from './json-pointer.js';

/** One way in which a value breaks its schema. */
export interface SchemaProblem {
  /** The path to the member, as `items[2].name`; empty for the value itself. */
  field: string;
  /** A phrase that names the field, as `items[2].name must be string`. It never quotes the value. */
  message: string;
}

const MAX_PROBLEMS = 10;
const MAX_MESSAGE_CHARS = 300;

/** Turns Ajv's errors into a short list without repeats. */
export function describeProblems(errors: readonly ErrorObject[]): SchemaProblem[] {
  const problems = new Map<string, SchemaProblem>();
  for (const error of errors) {
    // The errors of the branch that applied say more than "must match then".
    if (error.keyword === 'if') continue;
    if (isNullAlternative(error)) continue;
    const field = fieldOf(error).slice(0, MAX_MESSAGE_CHARS);
    const message = `${field || 'the value'} ${demandOf(error).slice(0, MAX_MESSAGE_CHARS)}`;
    problems.set(message, { field, message });
    if (problems.size === MAX_PROBLEMS) break;
  }
  return [...problems.values()];
}

/** An optional value that is wrong has to be fixed, so "must be null" would be poor advice. */
function isNullAlternative({ keyword, params, schemaPath }: ErrorObject): boolean {
  return keyword === 'type' && params.type === 'null' && /\/anyOf\/\d+\/type$/.test(schemaPath);
}

function fieldOf({ instancePath, params }: ErrorObject): string {
  const steps = pointerKeys(instancePath);
  const member = params.missingProperty ?? params.additionalProperty ?? params.unevaluatedProperty;
  if (typeof member === 'string') steps.push(member);
  return steps
    .map((step, index) => (/^\d+$/.test(step) ? `[${step}]` : index > 0 ? `.${step}` : step))
    .join('');
}

function demandOf({ keyword, params, message }: ErrorObject): string {
  switch (keyword) {
    case 'required':
      return 'is required';
    case 'dependencies':
    case 'dependentRequired':
      return `is required when ${params.property} is given`;
    case 'additionalProperties':
    case 'unevaluatedProperties':
    case 'false schema':
      return 'is not allowed';
    case 'enum':
      return `must be one of ${JSON.stringify(params.allowedValues)}`;
    case 'const':
      return `must be ${JSON.stringify(params.allowedValue)}`;
    default:
      return message ?? `breaks "${keyword}"`;
  }
}
