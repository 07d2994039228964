import type { CallNotification, JsonObject, ListedTool, ToolResult } from '@toolyard/core';
import { Play, Square } from 'lucide-react';
import { type KeyboardEvent, useState } from 'react';
import { useLink, useLive, useQuery, useTask } from '../../link/hooks.js';
import { isObject, parseLoosely, parseObject, pretty } from '../../link/json.js';
import { Button } from '../../parts/button.js';
import { Text } from '../../parts/content.js';
import { Segments } from '../../parts/fields.js';
import { firstValue } from '../../parts/first-value.js';
import { CodeEditor, SchemaForm } from '../../parts/heavy.js';
import { Alert, Loading } from '../../parts/states.js';
import { CallOutcome, type Notices, withNotice } from './call-outcome.js';

const MODES = ['Form', 'JSON', 'Definition'] as const;

/** One tool: what it is, its arguments, and its latest call. */
export function ToolPanel({ name }: { name: string }) {
  const { value, failure } = useQuery('getTool', { name }, useLive('toolsVersion'));
  // A tool that leaves the list keeps its panel, and with it the result of the call that removed it.
  const [tool, setTool] = useState(value);
  if (value && value !== tool) setTool(value);
  return (
    <section className="detail stack" aria-label={name}>
      <Alert failure={failure} mild />
      {tool ? <Runner tool={tool} /> : !failure && <Loading />}
    </section>
  );
}

function Runner({ tool }: { tool: ListedTool }) {
  const link = useLink();
  const { name, inputSchema: schema, annotations } = tool;
  const [mode, setMode] = useState<(typeof MODES)[number]>('Form');
  const [args, setArgs] = useState(() => firstValue(schema));
  /** The raw text, from when it is edited until the form is. */
  const [typed, setTyped] = useState<string>();
  const [notices, setNotices] = useState<Notices>({ logs: [] });
  const task = useTask<ToolResult>();

  const fill = (value: JsonObject) => {
    setArgs(value);
    setTyped(undefined);
  };
  const type = (text: string) => {
    const value = parseLoosely(text);
    if (isObject(value)) setArgs(value);
    setTyped(text);
  };
  const run = () =>
    task.run(async (signal) => {
      setNotices({ logs: [] });
      const given =
        mode === 'JSON' && typed !== undefined ? parseObject(typed, 'The arguments') : args;
      const onEvent = (notice: CallNotification) => setNotices((old) => withNotice(old, notice));
      return link.request('callTool', { name, args: given }, { signal, onEvent });
    });
  const runOnKey = ({ key, ctrlKey, metaKey }: KeyboardEvent) => {
    if (key === 'Enter' && (ctrlKey || metaKey) && !task.busy) void run();
  };
  const isBare = !/"(properties|\$ref|...Of)":(?!\{\})/.test(JSON.stringify(schema));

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
        </p>
      </header>
      {tool.description && <p className="prose">{tool.description}</p>}
      <fieldset className="stack" aria-label="Arguments" onKeyDown={runOnKey}>
        <Segments label="Show" options={MODES} value={mode} onChange={setMode} />
        {mode === 'Form' && isBare && <p className="muted">This tool declares no arguments.</p>}
        {mode === 'Form' && !isBare && (
          <SchemaForm
            id="arguments"
            schema={schema}
            value={args}
            onChange={fill}
            onSubmit={() => task.busy || run()}
          />
        )}
        {mode === 'JSON' && (
          <CodeEditor
            label="Arguments as JSON"
            language="json"
            initial={typed ?? pretty(args)}
            onChange={type}
          />
        )}
        {mode === 'Definition' && <Text>{pretty(tool)}</Text>}
        <div className="row">
          <Button icon={Play} tone="primary" busy={task.busy} onClick={run}>
            Run
          </Button>
          {task.busy ? (
            <Button icon={Square} onClick={task.cancel}>
              Cancel
            </Button>
          ) : (
            <small>
              <kbd>Ctrl</kbd> <kbd>Enter</kbd>
            </small>
          )}
        </div>
      </fieldset>
      <CallOutcome {...task} notices={notices} />
    </>
  );
}
