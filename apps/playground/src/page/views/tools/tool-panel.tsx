import type { CallNotification, JsonObject, ListedTool, ToolResult } from '@toolyard/core';
import { Square } from 'lucide-react';
import { useState } from 'react';
import { appUriOf } from '../../../server/apps/app-uri.js';
import { type Task, useLink, useLive, useQuery } from '../../link/hooks.js';
import { ToolApp } from '../../parts/app/tool-app.js';
import { Button } from '../../parts/button.js';
import { Alert, Loading } from '../../parts/states.js';
import { CallOutcome, type Notices, withNotice } from './call-outcome.js';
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
  const hasApp = appUriOf(tool) !== undefined;
  const result = task.value;

  const run = (read: () => JsonObject) =>
    task.run(async (signal) => {
      setNotices({ logs: [] });
      const onEvent = (notice: CallNotification) => setNotices((old) => withNotice(old, notice));
      const given = read();
      setArgs(given);
      return link.request('callTool', { name, args: given }, { signal, onEvent });
    });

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
      <ToolArguments tool={tool} busy={task.busy} onRun={run}>
        {task.busy && (
          <Button icon={Square} onClick={task.cancel}>
            Cancel
          </Button>
        )}
      </ToolArguments>
      <CallOutcome
        {...task}
        notices={notices}
        app={hasApp && result && <ToolApp call={{ tool: name, args, result }} />}
      />
    </>
  );
}
