import { defaultKeymap, history, historyKeymap, indentWithTab } from '@codemirror/commands';
import { json } from '@codemirror/lang-json';
import { python } from '@codemirror/lang-python';
import { yaml } from '@codemirror/lang-yaml';
import { HighlightStyle, indentUnit, LRLanguage, syntaxHighlighting } from '@codemirror/language';
import { Compartment, EditorState } from '@codemirror/state';
import { Decoration, EditorView, keymap, lineNumbers, placeholder } from '@codemirror/view';
import { tags } from '@lezer/highlight';
import { parser } from '@lezer/javascript';
import { type Ref, useEffect, useEffectEvent, useImperativeHandle, useRef } from 'react';

const typescript = () =>
  LRLanguage.define({
    parser: parser.configure({ dialect: 'ts' }),
    languageData: { commentTokens: { line: '//' } },
  });
const LANGUAGES = { json, python, typescript, yaml };
const MARKS = new Compartment();
const MARK = Decoration.line({ class: 'marked' });
const COLOURS = HighlightStyle.define([
  { tag: [tags.keyword, tags.bool, tags.null], color: 'var(--second)' },
  { tag: [tags.string, tags.number], color: 'var(--busy)' },
  {
    tag: [tags.propertyName, tags.function(tags.definition(tags.variableName))],
    color: 'var(--accent)',
  },
  { tag: tags.comment, color: 'var(--muted)' },
]);

/** What the view around an editor can have it do. Both give it the focus. */
export interface EditorHandle {
  insert(text: string): void;
  goTo(line: number): void;
}

interface EditorProps {
  label: string;
  language: keyof typeof LANGUAGES;
  /** The text at first. Give the editor another `key` to replace it. */
  initial: string;
  hint?: string;
  /** Without it, the text can only be read. */
  onChange?(text: string): void;
  /** A line to show as wrong, from 1. */
  markedLine?: number;
  handle?: Ref<EditorHandle>;
}

/** A code editor. In Python, Tab indents, and Escape then Tab leaves. */
export default function CodeEditor(props: EditorProps) {
  const { label, language, initial, hint = '', onChange, markedLine, handle } = props;
  const current = useRef<EditorView>(undefined);
  const parent = useRef<HTMLDivElement>(null);
  const doc = useRef(initial);
  const changed = useEffectEvent((text: string) => {
    doc.current = text;
    onChange?.(text);
  });
  const isReadOnly = !onChange;
  const hasHandle = !!handle;
  useEffect(() => {
    const indenting = [indentWithTab, { key: 'Escape', run: leaveOnTab }];
    const view = new EditorView({
      parent: parent.current ?? undefined,
      doc: doc.current,
      // What is inserted before the user has put the cursor anywhere goes at the end.
      selection: hasHandle ? { anchor: doc.current.length } : undefined,
      extensions: [
        LANGUAGES[language](),
        syntaxHighlighting(COLOURS),
        lineNumbers(),
        MARKS.of([]),
        history(),
        placeholder(hint),
        indentUnit.of(language === 'python' ? '    ' : '  '),
        keymap.of([
          // The view around the editor runs on this key.
          { key: 'Mod-Enter', run: () => true },
          ...(language === 'python' ? indenting : []),
          ...defaultKeymap,
          ...historyKeymap,
        ]),
        EditorState.readOnly.of(isReadOnly),
        EditorView.lineWrapping,
        EditorView.contentAttributes.of({ 'aria-label': label }),
        EditorView.updateListener.of((it) => it.docChanged && changed(it.state.doc.toString())),
      ],
    });
    current.current = view;
    return () => view.destroy();
  }, [label, language, hint, isReadOnly, hasHandle]);
  useEffect(() => {
    const view = current.current;
    const marks = view && markedLine ? [MARK.range(startOf(view, markedLine))] : [];
    view?.dispatch({
      effects: MARKS.reconfigure(EditorView.decorations.of(Decoration.set(marks))),
    });
  }, [markedLine]);
  useImperativeHandle(handle, () => ({
    insert(text) {
      const view = current.current;
      view?.dispatch(view.state.replaceSelection(text), { scrollIntoView: true });
      view?.focus();
    },
    goTo(line) {
      const view = current.current;
      view?.dispatch({ selection: { anchor: startOf(view, line) }, scrollIntoView: true });
      view?.focus();
    },
  }));
  return <div ref={parent} className={`editor ${language}`} />;
}

function startOf({ state: { doc } }: EditorView, line: number): number {
  return doc.line(Math.min(line, doc.lines)).from;
}

/** Taking the key also keeps it from closing the dialog, and losing the code. */
function leaveOnTab(view: EditorView): boolean {
  view.setTabFocusMode(2000);
  return true;
}
