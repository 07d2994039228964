import type { JsonObject, Prompt } from '@toolyard/core';
import { BookOpen, RefreshCw, SearchX } from 'lucide-react';
import { type FormEvent, useState } from 'react';
import { useLink, useLive, useQuery, useTask } from '../link/hooks.js';
import { Button } from '../parts/button.js';
import { Parts } from '../parts/content.js';
import { Field, SearchBox, Segments } from '../parts/fields.js';
import { PickList } from '../parts/pick-list.js';
import { Alert, Empty, Loading } from '../parts/states.js';
import { View } from '../parts/view.js';
import { PromptArguments } from './prompt-arguments.js';

const KINDS = ['Resources', 'Prompts'] as const;

/** A resource, a template (its `uri` has braces) or, with no `uri`, a prompt. */
type Item = Pick<Prompt, 'name' | 'description' | 'arguments'> & {
  extension: string;
  uri?: string;
};

const keyOf = ({ extension, uri, name }: Item) => JSON.stringify([extension, uri, name]);

export function LibraryView() {
  const [kind, setKind] = useState<(typeof KINDS)[number]>('Resources');
  const [filter, setFilter] = useState('');
  const [refreshes, setRefreshes] = useState(0);
  const [selected, setSelected] = useState<Item>();
  const version = [useLive('toolsVersion'), refreshes];
  const resources = useQuery('listResources', kind === 'Resources' ? {} : undefined, version);
  const prompts = useQuery('listPrompts', kind === 'Prompts' ? {} : undefined, version);
  const { value, failure } = kind === 'Resources' ? resources : prompts;
  const all: Item[] = value ?? [];
  const items = all.filter((item) => keyOf(item).toLowerCase().includes(filter.toLowerCase()));
  const noun = kind.toLowerCase();

  return (
    <View
      fill
      title="Resources & prompts"
      lead="What extensions offer besides tools."
      actions={
        <>
          <Segments label="Kind" options={KINDS} value={kind} onChange={setKind} />
          <Button icon={RefreshCw} label="Refresh" onClick={() => setRefreshes(refreshes + 1)} />
        </>
      }
    >
      <div className="card split">
        <div className="master">
          <SearchBox label={`Filter ${noun}`} value={filter} onChange={setFilter} />
          <Alert failure={failure} />
          {!value && !failure && <Loading />}
          {value && items.length === 0 ? (
            <Empty icon={SearchX} title={`No ${noun}`}>
              <p>{filter ? 'None matches the filter.' : 'No running extension offers any.'}</p>
            </Empty>
          ) : (
            <PickList
              label={kind}
              rowHeight={56}
              selected={selected && keyOf(selected)}
              onSelect={setSelected}
              {...{ items, keyOf }}
            >
              {({ name, uri, extension }) => (
                <>
                  <code className="clip">{name}</code>
                  <small className="clip">{uri ?? extension}</small>
                </>
              )}
            </PickList>
          )}
        </div>
        {selected ? (
          <ItemPanel key={keyOf(selected)} item={selected} />
        ) : (
          <Empty icon={BookOpen} title="Choose one">
            <p>Read a resource, or fill in a prompt.</p>
          </Empty>
        )}
      </div>
    </View>
  );
}

function ItemPanel({ item }: { item: Item }) {
  const link = useLink();
  const { name, extension } = item;
  const [uri, setUri] = useState(item.uri);
  const [args, setArgs] = useState<Record<string, string>>({});
  const task = useTask<{ role: string; parts: JsonObject[] }[]>();
  const submit = (event: FormEvent) => {
    event.preventDefault();
    void task.run(async (signal) => {
      if (uri !== undefined) {
        const { contents } = await link.request('readResource', { uri, extension }, { signal });
        return [{ role: 'Contents', parts: contents }];
      }
      const { messages } = await link.request('getPrompt', { name, args }, { signal });
      return messages.map(({ role, content }) => ({ role, parts: [content] }));
    });
  };
  return (
    <form className="detail stack" aria-label={name} onSubmit={submit}>
      <header>
        <h2 className="mono">{name}</h2>
        <p className="muted">of {extension}</p>
      </header>
      {item.description && <p className="prose">{item.description}</p>}
      {uri !== undefined && (
        <Field
          label="URI"
          hint={
            item.uri?.includes('{') ? 'This is a template: replace each part in braces.' : undefined
          }
          value={uri}
          onChange={setUri}
        />
      )}
      <PromptArguments declared={item.arguments} value={args} onChange={setArgs} />
      <div>
        <Button type="submit" tone="primary" busy={task.busy}>
          {uri === undefined ? 'Get prompt' : 'Read'}
        </Button>
      </div>
      <Alert failure={task.failure} />
      {task.value?.map(({ role, parts }, index) => (
        <section key={index} className="outcome stack">
          <h3>{role}</h3>
          <Parts parts={parts} />
        </section>
      ))}
    </form>
  );
}
