import type { JsonObject } from '@toolyard/core';
import { connectFrontend, type FrontendHandler } from '@toolyard/transport-frontend/client';
import { useEffect, useState } from 'react';
import { useLink, useLive, useQuery } from '../link/hooks.js';
import { isObject, parseLoosely, pretty } from '../link/json.js';
import { Button } from '../parts/button.js';
import { Text } from '../parts/content.js';
import { Dialog } from '../parts/dialog.js';
import { Field } from '../parts/fields.js';
import { currentTheme } from './theme.js';

interface Waiting {
  id: string;
  tool: string;
  args: JsonObject;
  resolve(value: unknown): void;
  reject(error: Error): void;
}

/** Answers every frontend tool: two with code, and any other by asking the user. */
export function FrontendTools() {
  const frontends = useLive('extensions').filter(({ type }) => type === 'frontend');
  const version = useLive('toolsVersion');
  const tools = useQuery('listTools', frontends.length > 0 ? {} : undefined, version).value ?? [];
  const [waiting, setWaiting] = useState<Waiting[]>([]);
  const [first] = waiting;
  return (
    <>
      {frontends.map(({ name }) => (
        <Answerer
          key={name}
          extension={name}
          names={JSON.stringify(
            tools.flatMap((it) => (it.extension === name ? it.originalName : [])),
          )}
          setWaiting={setWaiting}
        />
      ))}
      {first && <AnswerDialog key={first.id} call={first} />}
    </>
  );
}

interface AnswererProps {
  extension: string;
  /** A JSON list, so that an equal one does not connect again. */
  names: string;
  setWaiting(change: (waiting: Waiting[]) => Waiting[]): void;
}

function Answerer({ extension, names, setWaiting }: AnswererProps) {
  const link = useLink();
  useEffect(() => {
    const handlerOf =
      (tool: string): FrontendHandler =>
      (args, { signal }) => {
        if (tool === 'page_info') return pageInfo();
        if (tool === 'page_notify') {
          link.toast(String(args.message));
          return 'Shown.';
        }
        const id = crypto.randomUUID();
        return new Promise((resolve, reject) => {
          signal.addEventListener('abort', () => reject(signal.reason));
          setWaiting((all) => [...all, { id, tool, args, resolve, reject }]);
        }).finally(() => setWaiting((all) => all.filter((call) => call.id !== id)));
      };
    const tools = Object.fromEntries(JSON.parse(names).map((it: string) => [it, handlerOf(it)]));
    const client = connectFrontend(link.socket, { extension, tools });
    return () => client.close();
  }, [link, extension, names, setWaiting]);
  return null;
}

function pageInfo() {
  const { timeZone } = Intl.DateTimeFormat().resolvedOptions();
  const { language } = navigator;
  return { language, timeZone, theme: currentTheme(), width: innerWidth, height: innerHeight };
}

function AnswerDialog({ call: { tool, args, resolve, reject } }: { call: Waiting }) {
  const [text, setText] = useState('');
  const refuse = () => reject(new Error('The user did not answer.'));
  const send = () => {
    const value = parseLoosely(text);
    resolve(isObject(value) ? value : text);
  };
  return (
    <Dialog
      title={`Answer ${tool}`}
      onClose={refuse}
      footer={
        <>
          <Button onClick={refuse}>Refuse</Button>
          <Button tone="primary" onClick={send}>
            Send
          </Button>
        </>
      }
    >
      <p>This frontend tool was called, and the page gives its result.</p>
      <Text>{pretty(args)}</Text>
      <Field
        label="Result"
        hint="Text, or a JSON object."
        rows={3}
        value={text}
        onChange={setText}
      />
    </Dialog>
  );
}
