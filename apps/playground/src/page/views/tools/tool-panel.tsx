import type { CallNotification, JsonObject, ListedTool, ToolResult } from '@toolyard/core';
import { declaredAppUri } from '@toolyard/mcp/protocol';
import { Hourglass, Square } from 'lucide-react';
import { useState } from 'react';
import { type Task, useLink, useLive, useQuery, useTask } from '../../link/hooks.js';
import { isObject } from '../../link/json.js';
import { ToolApp } from '../../parts/app/tool-app.js';
import { Button } from '../../parts/button.js';
import { Alert, Loading } from '../../parts/states.js';
import { CallOutcome, type Notices, withNotice } from './call-outcome.js';
import { TaskList } from './task-list.js';
import { ToolArguments } from './tool-arguments.js';

/** One tool: what it is, its arguments, and its latest call. */
export function ToolPanel({ name, task }: { name: string; task: Task<ToolResult> }) {
  const { value, failure } = useQuery('getTool', { name }, useLive('toolsVersion'));
  // A tool that leaves the list keeps its panel, and with it the result of the call that removed it.
  const [tool, setTool] = useState(value);
  if (value && value !== tool) setTool(value);
  return (
    <section className="detail stack" aria-label={name}>
      <Alert failure={failure} mild />
      {tool ? <Runner {...{ tool, task }} /> : !failure && <Loading />}
    </section>
  );
}

function Runner({ tool, task }: { tool: ListedTool; task: Task<ToolResult> }) {
  const link = useLink();
  const { name, annotations } = tool;
  const [notices, setNotices] = useState<Notices>({ logs: [] });
  const [args, setArgs] = useState<JsonObject>({});
  const hasApp = declaredAppUri(tool) !== undefined;
  const result = task.value;

  const run = (read: () => JsonObject) =>
    task.run(async (signal) => {
      setNotices({ logs: [] });
      const onEvent = (notice: CallNotification) => setNotices((old) => withNotice(old, notice));
      const given = read();
      setArgs(given);
      return link.request('callTool', { name, args: given }, { signal, onEvent });
    });

  const starting = useTask<void>();
  // A server of MCP 2026-07-28 does not say beforehand which of its tools make tasks.
  const mayBeTask = !isObject(tool.execution) || tool.execution.taskSupport !== 'forbidden';
  const start = (read: () => JsonObject) =>
    starting.run(async (signal) => link.request('startTask', { name, args: read() }, { signal }));
  const startButton = (read: () => JsonObject) =>
    starting.busy ? (
      <Button icon={Square} onClick={starting.cancel}>
        Cancel the start
      </Button>
    ) : (
      <Button icon={Hourglass} onClick={() => start(read)}>
        Start as a task
      </Button>
    );

  return (
    <>
      <header>
        <h2 className="mono">{name}</h2>
        <p className="row muted">
          <span>
            <code>{tool.originalName}</code> of {tool.extension}
          </span>
          {annotations?.readOnlyHint && <span className="tag">read-only</span>}
          {annotations?.destructiveHint && <span className="tag">destructive</span>}
          {hasApp && <span className="tag">has an app</span>}
        </p>
      </header>
      {tool.description && <p className="prose">{tool.description.trim()}</p>}
      <ToolArguments
        tool={tool}
        busy={task.busy}
        onRun={run}
        other={mayBeTask ? startButton : undefined}
      >
        {task.busy && (
          <Button icon={Square} onClick={task.cancel}>
            Cancel
          </Button>
        )}
      </ToolArguments>
      <Alert failure={starting.failure} />
      <CallOutcome
        {...task}
        notices={notices}
        app={hasApp && result && <ToolApp call={{ tool: name, args, result }} />}
      />
      <TaskList tool={name} hasApp={hasApp} />
    </>
  );
}
