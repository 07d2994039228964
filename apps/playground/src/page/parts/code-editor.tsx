import { defaultKeymap, history, historyKeymap, indentWithTab } from '@codemirror/commands';
import { json } from '@codemirror/lang-json';
import { python } from '@codemirror/lang-python';
import { yaml } from '@codemirror/lang-yaml';
import { HighlightStyle, indentUnit, syntaxHighlighting } from '@codemirror/language';
import { EditorState } from '@codemirror/state';
import { EditorView, keymap, lineNumbers, placeholder } from '@codemirror/view';
import { tags } from '@lezer/highlight';
import { useEffect, useEffectEvent, useRef } from 'react';

const LANGUAGES = { json, python, yaml };
const COLOURS = HighlightStyle.define([
  { tag: [tags.keyword, tags.bool, tags.null], color: 'var(--second)' },
  { tag: [tags.string, tags.number], color: 'var(--busy)' },
  {
    tag: [tags.propertyName, tags.function(tags.definition(tags.variableName))],
    color: 'var(--accent)',
  },
  { tag: tags.comment, color: 'var(--muted)' },
]);

interface EditorProps {
  label: string;
  language: keyof typeof LANGUAGES;
  /** The text at first. Give the editor another `key` to replace it. */
  initial: string;
  hint?: string;
  /** Without it, the text can only be read. */
  onChange?(text: string): void;
}

/** A code editor. In Python, Tab indents, and Escape then Tab leaves. */
export default function CodeEditor({ label, language, initial, hint = '', onChange }: EditorProps) {
  const parent = useRef<HTMLDivElement>(null);
  const doc = useRef(initial);
  const changed = useEffectEvent((text: string) => {
    doc.current = text;
    onChange?.(text);
  });
  const isReadOnly = !onChange;
  useEffect(() => {
    const indenting = [indentWithTab, { key: 'Escape', run: leaveOnTab }];
    const view = new EditorView({
      parent: parent.current ?? undefined,
      doc: doc.current,
      extensions: [
        LANGUAGES[language](),
        syntaxHighlighting(COLOURS),
        lineNumbers(),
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
    return () => view.destroy();
  }, [label, language, hint, isReadOnly]);
  return <div ref={parent} className={`editor ${language}`} />;
}

/** Taking the key also keeps it from closing the dialog, and losing the code. */
function leaveOnTab(view: EditorView): boolean {
  view.setTabFocusMode(2000);
  return true;
}
