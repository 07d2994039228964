import type { JsonObject } from '@toolyard/core';

/** Says that an input takes its value from an earlier step's output. */
export interface PlanLink {
  /** The parameter that gets the value. */
  input: string;
  /** The tool of the earlier step. */
  from: string;
  /** The member of that step's output; `a.b` reaches into objects. */
  field: string;
  /** `declared` by the tool's `needs`, or `inferred` from a like name and type. */
  kind: 'declared' | 'inferred';
}

/** One call. A plan calls each tool at most once. */
export interface PlanStep {
  /** The tool's public name. */
  tool: string;
  /** Whether the tool says that it has no side effects. */
  readOnly: boolean;
  /** The arguments that are known before the run. */
  args: JsonObject;
  /** The arguments that come from earlier steps. */
  links: PlanLink[];
}

/** A reason why a plan cannot run. */
export interface PlanProblem {
  /** An unknown target, an input with no source or with several, or a cycle. */
  kind: 'unknown' | 'missing' | 'ambiguous' | 'cycle';
  /** The tool that is concerned. */
  tool: string;
  /** The parameter that is concerned, if it is about one. */
  input?: string;
  /** The near names, the tools that could supply the input, or the tools of the cycle. */
  candidates?: string[];
  /** What is wrong and how to mend it. */
  message: string;
}

/** An order of calls. It is plain JSON, and can be saved, shown and run later. */
export interface Plan {
  /** The version of this format. */
  version: 1;
  /** The public names of the tools that were asked for. */
  targets: string[];
  /** Each after those that it takes from, unless there is a cycle. */
  steps: PlanStep[];
  /** Empty when the plan can run. */
  problems: PlanProblem[];
  /** What does not stop the run but may surprise, such as an input that no step takes. */
  notes: string[];
}
