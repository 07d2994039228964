import type { JsonObject } from '@toolyard/core';
import { connectFrontend, type FrontendHandler } from '@toolyard/transport-frontend/client';
import { useEffect, useRef, useState } from 'react';
import { useLink, useLive, useQuery } from '../link/hooks.js';
import { isObject, parseLoosely } from '../link/json.js';
import { Button } from '../parts/button.js';
import { Field } from '../parts/fields.js';
import { AskingDialog } from './asking-dialog.js';
import { CallArguments } from './call-arguments.js';
import { currentTheme } from './theme.js';

/** A call of a frontend tool that the user is to answer. */
export interface WaitingCall {
  id: string;
  tool: string;
  args: JsonObject;
  resolve(value: unknown): void;
  reject(error: Error): void;
}

/** Answers every frontend tool: two with code, and any other by asking the user. */
export function FrontendTools({ setWaiting }: Pick<AnswererProps, 'setWaiting'>) {
  const frontends = useLive('extensions').filter(({ type }) => type === 'frontend');
  const version = useLive('toolsVersion');
  const tools = useQuery('listTools', frontends.length > 0 ? {} : undefined, version).value ?? [];
  return frontends.map(({ name }) => (
    <Answerer
      key={name}
      extension={name}
      names={JSON.stringify(tools.flatMap((it) => (it.extension === name ? it.originalName : [])))}
      setWaiting={setWaiting}
    />
  ));
}

interface AnswererProps {
  extension: string;
  /** A JSON list, so that an equal one does not connect again. */
  names: string;
  setWaiting(change: (waiting: WaitingCall[]) => WaitingCall[]): void;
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

export function AnswerDialog({ call, more }: { call: WaitingCall; more: number }) {
  const { tool, args, resolve, reject } = call;
  const [text, setText] = useState('');
  const isAnswered = useRef(false);
  // The call runs in this page, so it is the one kind that cannot outlast a reload.
  useEffect(() => {
    const warn = (event: Event) => event.preventDefault();
    addEventListener('beforeunload', warn);
    return () => removeEventListener('beforeunload', warn);
  }, []);
  const refuse = () => {
    isAnswered.current = true;
    reject(new Error('The user did not answer.'));
  };
  const send = () => {
    isAnswered.current = true;
    const value = parseLoosely(text);
    resolve(isObject(value) ? value : text);
  };
  return (
    <AskingDialog
      more={more}
      isAnswered={isAnswered}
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
      <CallArguments args={args} />
      <Field
        label="Result"
        hint="Text, or a JSON object."
        rows={3}
        value={text}
        onChange={setText}
      />
    </AskingDialog>
  );
}
