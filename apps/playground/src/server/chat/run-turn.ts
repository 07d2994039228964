import { messageOf, ToolyardError } from '@toolyard/core';
import { declaredAppUri } from '@toolyard/mcp/protocol';
import { type AssistantMessage, openaiTools, type ToolSource } from '@toolyard/models';
import { isForModel } from '@toolyard/sdk';
import { searchMode } from '@toolyard/search';
import type { Asker } from '../actor.js';
import type { Context } from '../api/method.js';
import { type ScriptCallRow, withRow } from '../scripts/call-rows.js';
import { watchedCodeMode } from '../scripts/watched-code-mode.js';
import type { Conversation } from './conversation.js';
import type { AppCall, CallStep, ReplyStep } from './steps.js';

const MOST_ROUNDS = 12;
/** What Chat Completions accepts in one request. */
const MOST_TOOLS = 128;
/** A running script's step is sent again whenever one of its calls changes. */
const MOST_SCRIPT_CALLS = 200;
const CALL_STOPPED = 'The call was stopped before it answered. It may have taken effect.';
const CALL_SKIPPED = 'The call was not made, because the turn was stopped.';
const ENDINGS = new Map<string, ReplyStep['state']>([
  ['length', 'limited'],
  ['content_filter', 'filtered'],
]);

interface Turn extends Pick<Context, 'yard' | 'chat' | 'masker'> {
  conversation: Conversation;
  signal: AbortSignal;
  asker: Asker;
}

/** Lets the model go on from where the conversation stands. A failure becomes its last step. */
export async function runTurn(turn: Turn): Promise<void> {
  try {
    for (let round = 0; round < MOST_ROUNDS; round++) {
      const { tools, call } = await offerTools(turn);
      const reply = await askModel(turn, tools);
      if (!reply.tool_calls) return;
      await makeCalls(turn, reply.tool_calls, call);
      turn.signal.throwIfAborted();
    }
    const message = `The model was stopped after ${MOST_ROUNDS} rounds of tool calls. Retry lets it go on.`;
    throw new ToolyardError('QUOTA_EXCEEDED', message);
  } catch (error) {
    const code = error instanceof ToolyardError ? error.code : undefined;
    const { aborted, reason } = turn.signal;
    const failure = aborted
      ? { code: 'CANCELLED', message: messageOf(reason) }
      : { code, message: messageOf(error) };
    turn.conversation.add({ type: 'failure', failure });
  }
}

type ToolCall = NonNullable<AssistantMessage['tool_calls']>[number];
type Watcher = (row: ScriptCallRow) => void;
type Call = (call: ToolCall, watch: Watcher) => Promise<Pick<CallStep, 'state' | 'text' | 'app'>>;

async function chooseSource(turn: Turn, onCall: Watcher): Promise<ToolSource> {
  if (turn.conversation.usesCode) return watchedCodeMode(turn, { onCall });
  const { manager, search } = turn.yard;
  const isLong = (await manager.listTools(turn.asker)).filter(isForModel).length > MOST_TOOLS;
  return isLong ? searchMode(manager, { search }) : manager;
}

async function offerTools(turn: Turn) {
  const { conversation, masker, signal, asker } = turn;
  let watcher: Watcher | undefined;
  const offered = await chooseSource(turn, (row) => watcher?.(row));
  let state: CallStep['state'];
  let app: AppCall | undefined;
  // The model's service has no more need of a secret than the page has.
  const watched: ToolSource = {
    listTools: async () =>
      (await offered.listTools(asker)).map((tool) => ({
        ...masker.maskForUse(tool),
        name: tool.name,
      })),
    async callTool(name, args, options) {
      let input: Omit<AppCall, 'result'> | undefined;
      // A script's result is not that of a tool that it calls, and so is nothing for that tool's app.
      const isScript = conversation.usesCode && name === 'run_code';
      const calling = offered.callTool(name, args, {
        ...options,
        // In search mode, only this tells which tool is called.
        prepareArgs(given, tool) {
          const prepared = options?.prepareArgs?.(given, tool) ?? given;
          if (!isScript && declaredAppUri(tool) !== undefined)
            input = { tool: tool.name, args: prepared };
          return prepared;
        },
      });
      const result = await masker.maskOutcome(calling);
      app = input && { ...input, result };
      if (!result.isError) state = 'ok';
      return result;
    },
  };
  const { tools, run } = await openaiTools(watched, { ...asker, signal });
  const call: Call = async (toolCall, watch) => {
    watcher = watch;
    state = 'failed';
    app = undefined;
    const [answer] = await run({ tool_calls: [toolCall] });
    return { state, text: answer?.content, app };
  };
  return { tools, call };
}

async function askModel({ chat, conversation, signal }: Turn, tools: object[]) {
  const { messages } = conversation;
  const show = conversation.add<ReplyStep>({ type: 'reply', text: '', state: 'writing' });
  let text = '';
  let state: ReplyStep['state'] = 'done';
  try {
    const reply = await chat.client.chat({
      messages,
      tools,
      signal,
      onText(piece) {
        text += piece;
        show({ type: 'reply', text, state: 'writing' });
      },
      onFinish(reason) {
        state = ENDINGS.get(reason) ?? 'done';
      },
    });
    needUsable(reply, state);
    const said = [text, reply.refusal].filter(Boolean).join('\n');
    show({ type: 'reply', text: said, state: reply.refusal ? 'refused' : state }, reply);
    return reply;
  } catch (error) {
    const message = text.trim() ? { role: 'assistant', content: text } : undefined;
    show({ type: 'reply', text, state: 'cut' }, message);
    throw error;
  }
}

/** Some services refuse a history with an empty reply, and a call that was cut off may lack arguments. */
function needUsable({ content, refusal, tool_calls }: AssistantMessage, state: ReplyStep['state']) {
  const lacking = tool_calls ? 'finished its tool call' : 'said anything';
  if (tool_calls ? state === 'done' : content?.trim() || refusal) return;
  if (state === 'limited')
    throw new Error(`The model reached its length limit before it ${lacking}.`);
  if (state === 'filtered') throw new Error("The service's content filter withheld the reply.");
  throw new Error('The model sent an empty reply.');
}

/** Every call gets an answer, even after a stop, since a service refuses a history with an open one. */
async function makeCalls({ conversation, masker, signal }: Turn, calls: ToolCall[], call: Call) {
  const queue = calls.map((toolCall) => {
    const { name: tool, arguments: args } = toolCall.function;
    const step: CallStep = { type: 'call', tool, args, state: 'waiting' };
    return { toolCall, step, show: conversation.add(step) };
  });
  for (const { toolCall, step, show } of queue) {
    // A stopped script's calls may end after its step has.
    const update = (change: Partial<CallStep>): void => {
      const { text } = Object.assign(step, change);
      const answer = { role: 'tool', tool_call_id: toolCall.id, content: text };
      show({ ...step }, text === undefined ? undefined : answer);
    };
    if (signal.aborted) {
      update({ state: 'skipped', text: CALL_SKIPPED });
      continue;
    }
    update({ state: 'running' });
    const started = performance.now();
    const watch: Watcher = (row) =>
      update({ calls: withRow(step.calls ?? [], row, MOST_SCRIPT_CALLS) });
    // It rejects only when the turn is stopped.
    const outcome = await call(toolCall, watch).catch((error: unknown) => ({
      state: 'cancelled' as const,
      // A script's error lists the calls that it had made.
      text: step.calls ? masker.maskForUse(messageOf(error)) : CALL_STOPPED,
    }));
    update({ ...outcome, durationMs: performance.now() - started });
  }
}
