import type { JsonObject, ListedTool } from '@toolyard/core';
import { Play } from 'lucide-react';
import { type KeyboardEvent, type ReactNode, useState } from 'react';
import { isObject, parseLoosely, parseObject, pretty } from '../../link/json.js';
import { Button } from '../../parts/button.js';
import { Text } from '../../parts/content.js';
import { Segments } from '../../parts/fields.js';
import { firstValue } from '../../parts/first-value.js';
import { CodeEditor, SchemaForm } from '../../parts/heavy.js';

const MODES = ['Form', 'JSON', 'Definition'] as const;

interface ToolArgumentsProps {
  tool: ListedTool;
  /** While it is set, nothing starts another call. */
  busy: boolean;
  /** `read` gives the arguments, or throws an error that says why they cannot be sent. */
  onRun(read: () => JsonObject): void;
  /** What stands beside Run, in place of the hint at its key. */
  children?: ReactNode;
}

/** A tool's arguments, as a form or as JSON, and the button that runs it. */
export function ToolArguments({ tool, busy, onRun, children }: ToolArgumentsProps) {
  const { inputSchema: schema } = tool;
  const [mode, setMode] = useState<(typeof MODES)[number]>('Form');
  const [args, setArgs] = useState(() => firstValue(schema));
  /** The raw text, from when it is edited until the form is. */
  const [typed, setTyped] = useState<string>();

  const fill = (value: JsonObject) => {
    setArgs(value);
    setTyped(undefined);
  };
  const type = (text: string) => {
    const value = parseLoosely(text);
    if (isObject(value)) setArgs(value);
    setTyped(text);
  };
  const read = () => (typed === undefined ? args : parseObject(typed, 'The arguments'));
  const run = () => busy || onRun(read);
  const runOnKey = ({ key, ctrlKey, metaKey }: KeyboardEvent) => {
    if (key === 'Enter' && (ctrlKey || metaKey)) run();
  };
  const isBare = !/"(properties|\$ref|...Of)":(?!\{\})/.test(JSON.stringify(schema));

  return (
    <fieldset className="stack" aria-label="Arguments" onKeyDown={runOnKey}>
      <Segments label="Show" options={MODES} value={mode} onChange={setMode} />
      {mode === 'Form' && isBare && <p className="muted">This tool declares no arguments.</p>}
      {mode === 'Form' && !isBare && (
        <SchemaForm id="arguments" schema={schema} value={args} onChange={fill} onSubmit={run} />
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
        <Button icon={Play} tone="primary" busy={busy} onClick={run}>
          Run
        </Button>
        {children || (
          <small>
            <kbd>Ctrl</kbd> <kbd>Enter</kbd>
          </small>
        )}
      </div>
    </fieldset>
  );
}
