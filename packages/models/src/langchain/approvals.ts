import { isJsonObject, ToolyardError } from '@toolyard/core';
import { sleep } from '@toolyard/core/timing';
import type { Review } from '../review-call.js';
import { storable } from '../storable.js';

const BATCH = Symbol.for('toolyard.approvals');

/** What LangGraph adds to the config of a tool that runs in a graph. */
export interface GraphConfig {
  interrupt?: (value: unknown) => unknown;
  /** The scratchpad is one task's own object, in which LangGraph counts that task's interrupts. */
  configurable?: { __pregel_scratchpad?: { [BATCH]?: Batch } };
}

interface Waiting {
  toolCallId: string | undefined;
  review: Promise<Review>;
}

/** For each call, why it may not run, if it may not. */
type Verdicts = (ToolyardError | undefined)[];

/**
 * The calls that one task of a graph has made in this turn of the event loop. It is kept on the task
 * for all sets of tools, since LangGraph matches a task's answers to its questions by their order alone.
 */
interface Batch {
  calls: Waiting[];
  verdicts: Promise<Verdicts>;
}

/**
 * Resolves with nothing if a call may run, and rejects to pause the graph. It asks with LangGraph's
 * `interrupt`, in the form of LangChain's human-in-the-loop middleware. A resumed task runs again from
 * its start, so all calls of one task are decided together before any runs. Otherwise a call would
 * be repeated each time another was approved.
 */
export async function decide(
  call: Waiting,
  config: GraphConfig = {},
): Promise<ToolyardError | undefined> {
  const task = config.configurable?.__pregel_scratchpad;
  if (!task) return (await decideAll([call], config))[0];
  const batch: Batch = task[BATCH] ?? {
    calls: [],
    verdicts: sleep(0).then(() => {
      delete task[BATCH];
      return decideAll(batch.calls, config);
    }),
  };
  task[BATCH] = batch;
  const place = batch.calls.push(call) - 1;
  const [verdicts] = await Promise.all([batch.verdicts, call.review]);
  return verdicts[place];
}

async function decideAll(calls: readonly Waiting[], { interrupt }: GraphConfig): Promise<Verdicts> {
  const reviews = await Promise.all(calls.map(({ review }) => review));
  const actionRequests = reviews.flatMap(({ question }, place) => {
    if (!question) return [];
    const { name, args } = question;
    const description = `${name} needs approval.`;
    return { name, args: storable(args), description, toolCallId: calls[place]?.toolCallId };
  });
  if (actionRequests.length === 0) return reviews.map(({ refusal }) => refusal);
  if (!interrupt) {
    throw new ToolyardError(
      'CONFIG_INVALID',
      `${actionRequests[0]?.name} needs approval, which can be asked for only in a graph. Use createAgent or LangGraph, with a checkpointer.`,
    );
  }
  const reviewConfigs = actionRequests.map(({ name }) => ({
    actionName: name,
    allowedDecisions: ['approve', 'reject'],
  }));
  const answer = interrupt({ actionRequests, reviewConfigs });
  const given = isJsonObject(answer) && Array.isArray(answer.decisions) ? answer.decisions : [];
  const decisions: unknown[] = given.length === actionRequests.length ? [...given] : [];
  return reviews.map(({ refusal, question }) =>
    question ? verdictOf(decisions.shift(), question.name) : refusal,
  );
}

function verdictOf(decision: unknown, name: string): ToolyardError | undefined {
  const { type, message } = isJsonObject(decision) ? decision : {};
  if (type === 'approve') return undefined;
  const said = typeof message === 'string' ? ` They said: ${message}` : '';
  const reason =
    type === 'reject'
      ? `the user declined it.${said}`
      : 'the host did not resume with { decisions }, holding an "approve" or a "reject" for each request.';
  return new ToolyardError('FORBIDDEN', `${name} was not called: ${reason}`);
}
