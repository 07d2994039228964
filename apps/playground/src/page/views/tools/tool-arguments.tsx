import type { JsonObject, ListedTool } from '@toolyard/core';
import { Play } from 'lucide-react';
import { type KeyboardEvent, type ReactNode, type SyntheticEvent, useMemo, useState } from 'react';
import { isObject, parseLoosely, parseObject, pretty } from '../../link/json.js';
import { Boundary } from '../../parts/boundary.js';
import { Button } from '../../parts/button.js';
import { Text } from '../../parts/content.js';
import { Segments } from '../../parts/fields.js';
import { type Draft, draftOf, textOf, valueOfForm } from '../../parts/form/draft.js';
import { emptyOf } from '../../parts/form/fit.js';
import { FormField } from '../../parts/form/form-field.js';
import { specOf } from '../../parts/form/shape.js';
import { isRunKey } from '../../parts/form/text-box.js';
import { CodeEditor } from '../../parts/heavy.js';
import { Alert } from '../../parts/states.js';

const MODES = ['Form', 'JSON', 'Definition'] as const;
const BROKEN = {
  message: 'The text under JSON is not a valid JSON object. Fix it there, or discard it.',
};

interface ToolArgumentsProps {
  tool: ListedTool;
  /** While it is set, nothing starts another call. */
  busy: boolean;
  /** `read` gives the arguments, or throws an error that says why they cannot be sent. */
  onRun(read: () => JsonObject): void;
  /** Another way to use the arguments. */
  other?(read: () => JsonObject): ReactNode;
  /** What stands beside Run, in place of the hint at its key. */
  children?: ReactNode;
}

/** A tool's arguments, as a form or as JSON, and the button that runs it. */
export function ToolArguments({ tool, busy, onRun, other, children }: ToolArgumentsProps) {
  const { inputSchema: schema } = tool;
  const spec = useMemo(() => specOf(schema, schema), [schema]);
  const [shape] = spec.shapes;
  const [mode, setMode] = useState<(typeof MODES)[number]>('Form');
  const [draft, setDraft] = useState(() => emptyOf(shape));
  /** The JSON, from when it is edited until the form is. While there is one, it is what is sent. */
  const [typed, setTyped] = useState<string>();

  const fill = (next: Draft | undefined) => {
    setDraft(next);
    setTyped(undefined);
  };
  const read = () =>
    typed === undefined ? valueOfForm(draft) : parseObject(typed, 'The arguments');
  const run = () => busy || onRun(read);
  const submit = (event: SyntheticEvent) => {
    event.preventDefault();
    run();
  };
  const runOnKey = (event: KeyboardEvent) => isRunKey(event) && submit(event);
  const parsed = mode === 'Form' && typed !== undefined && parseLoosely(typed.trim() || '{}');
  const isBroken = mode === 'Form' && typed !== undefined && !isObject(parsed);
  const isBare = spec.shapes.length === 1 && shape.kind === 'object' && shape.members.length === 0;

  return (
    <fieldset className="stack" aria-label="Arguments" onKeyDown={runOnKey}>
      <Segments label="Show" options={MODES} value={mode} onChange={setMode} />
      {isBroken && (
        <>
          <Alert failure={BROKEN} mild />
          <div>
            <Button onClick={() => setTyped(undefined)}>Discard the JSON</Button>
          </div>
        </>
      )}
      {mode === 'Form' && !isBroken && (
        <Boundary advice="No form can be made from this schema. The tool still takes JSON.">
          <form className="stack" noValidate onSubmit={submit}>
            {isBare && <p className="muted">This tool declares no arguments.</p>}
            <FormField
              path=""
              spec={spec}
              draft={parsed ? draftOf(parsed) : draft}
              onChange={fill}
            />
          </form>
        </Boundary>
      )}
      {mode === 'JSON' && (
        <CodeEditor
          label="Arguments as JSON"
          language="json"
          initial={typed ?? textOf(draft)}
          onChange={setTyped}
        />
      )}
      {mode === 'Definition' && <Text>{pretty(tool)}</Text>}
      <div className="row">
        <Button icon={Play} tone="primary" busy={busy} onClick={run}>
          Run
        </Button>
        {other?.(read)}
        {children || (
          <small>
            <kbd>Ctrl</kbd> <kbd>Enter</kbd>
          </small>
        )}
      </div>
    </fieldset>
  );
}
