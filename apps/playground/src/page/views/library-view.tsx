import { BookOpen, RefreshCw, SearchX } from 'lucide-react';
import { useMemo, useState } from 'react';
import { useLive, useQuery, useTasks } from '../link/hooks.js';
import { TaskBadge } from '../parts/badge.js';
import { Button } from '../parts/button.js';
import { SearchBox, Segments } from '../parts/fields.js';
import { KeptPanels } from '../parts/kept-panels.js';
import { PickList } from '../parts/pick-list.js';
import { RunningList } from '../parts/running-list.js';
import { Alert, Empty, Loading } from '../parts/states.js';
import { View } from '../parts/view.js';
import { type Item, LibraryPanel, type Reading } from './library-panel.js';

const KINDS = ['Resources', 'Prompts'] as const;

const keyOf = ({ extension, uri, name }: Item) => JSON.stringify([extension, uri, name]);

/** What a key says of its item, for one that is not in the list now. */
function itemOf(key: string): Item {
  const [extension, uri, name] = JSON.parse(key);
  return { extension, uri: uri ?? undefined, name };
}

export function LibraryView() {
  const [kind, setKind] = useState<(typeof KINDS)[number]>('Resources');
  const [filter, setFilter] = useState('');
  const [refreshes, setRefreshes] = useState(0);
  const [selected, setSelected] = useState<string>();
  const tasks = useTasks<Reading>();
  const version = [useLive('toolsVersion'), refreshes];
  const resources = useQuery('listResources', kind === 'Resources' ? {} : undefined, version);
  const prompts = useQuery('listPrompts', kind === 'Prompts' ? {} : undefined, version);
  const { value, failure } = kind === 'Resources' ? resources : prompts;
  const listed = useMemo(() => new Map(value?.map((item: Item) => [keyOf(item), item])), [value]);
  const wanted = filter.toLowerCase();
  const items = [...listed].flatMap(([key, item]) =>
    key.toLowerCase().includes(wanted) ? item : [],
  );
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
              selected={selected}
              onSelect={(item) => setSelected(keyOf(item))}
              {...{ items, keyOf }}
            >
              {(item) => (
                <>
                  <span className="titled">
                    <code className="clip">{item.name}</code>
                    <TaskBadge {...tasks.of(keyOf(item))} />
                  </span>
                  <small className="clip">
                    {item.uri && `${item.uri} · `}
                    {item.extension}
                  </small>
                </>
              )}
            </PickList>
          )}
          <RunningList
            {...{ tasks, selected }}
            nameOf={(key) => itemOf(key).name}
            onSelect={setSelected}
          />
        </div>
        {selected ? (
          <KeptPanels selected={selected} running={tasks.running}>
            {(key) => (
              <LibraryPanel listed={listed.get(key)} known={itemOf(key)} task={tasks.of(key)} />
            )}
          </KeptPanels>
        ) : (
          <Empty icon={BookOpen} title="Choose one">
            <p>Read a resource, or fill in a prompt.</p>
          </Empty>
        )}
      </div>
    </View>
  );
}
