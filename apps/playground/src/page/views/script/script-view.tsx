import type { ToolResult } from '@toolyard/core';
import { Play, Square } from 'lucide-react';
import { type KeyboardEvent, useRef, useState } from 'react';
import { useLink, useLive, useTask } from '../../link/hooks.js';
import { useKeptText } from '../../link/kept-text.js';
import { Button } from '../../parts/button.js';
import type { EditorHandle } from '../../parts/code-editor.js';
import { CodeEditor } from '../../parts/heavy.js';
import { View } from '../../parts/view.js';
import { LISTING_SCRIPT, SHOP_SCRIPT } from './samples.js';
import { failedLine, ScriptOutcome, type Trace, withEvent } from './script-outcome.js';
import { Signatures } from './signatures.js';

export function ScriptView() {
  const link = useLink();
  const sample = useLive('setup').file === undefined ? SHOP_SCRIPT : LISTING_SCRIPT;
  const [code, setCode] = useKeptText('toolyard-script-1', sample);
  const editor = useRef<EditorHandle>(null);
  const task = useTask<ToolResult>();
  const [trace, setTrace] = useState<Trace>({ calls: [] });
  const [ranCode, setRanCode] = useState('');
  const line = code === ranCode ? failedLine(task.value) : undefined;

  function run(): void {
    setRanCode(code);
    setTrace({ calls: [] });
    void task.run((signal) =>
      link.request(
        'runScript',
        { code },
        { signal, onEvent: (event) => setTrace((old) => withEvent(old, event)) },
      ),
    );
  }
  function runOnKey(event: KeyboardEvent): void {
    if (event.key !== 'Enter' || !(event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    if (!task.busy && !event.repeat) run();
  }

  return (
    <View title="Script" lead="Call many tools from one script, as a model does in code mode.">
      <div className="script">
        <div className="stack">
          <form className="card stack padded" aria-label="Script" onKeyDown={runOnKey}>
            <CodeEditor
              label="Code"
              language="typescript"
              initial={code}
              onChange={setCode}
              markedLine={line}
              handle={editor}
            />
            <div className="row">
              {/* One button, so that the focus stays on it. */}
              <Button
                icon={task.busy ? Square : Play}
                tone={task.busy ? undefined : 'primary'}
                onClick={task.busy ? task.cancel : run}
              >
                {task.busy ? 'Stop' : 'Run'}
              </Button>
              <small>
                The body of an async function, in JavaScript or TypeScript. Ctrl-Enter runs it.
              </small>
            </div>
          </form>
          <ScriptOutcome {...{ task, trace, line }} onGoTo={(at) => editor.current?.goTo(at)} />
        </div>
        <Signatures onInsert={(call) => editor.current?.insert(call)} />
      </div>
    </View>
  );
}
