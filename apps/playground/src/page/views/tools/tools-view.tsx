import type { ToolResult } from '@toolyard/core';
import { SearchX, Wrench } from 'lucide-react';
import { useDeferredValue, useMemo, useState } from 'react';
import { useLive, useQuery, useTasks } from '../../link/hooks.js';
import { TaskBadge } from '../../parts/badge.js';
import { SearchBox } from '../../parts/fields.js';
import { count } from '../../parts/format.js';
import { KeptPanels } from '../../parts/kept-panels.js';
import { PickList } from '../../parts/pick-list.js';
import { RunningList } from '../../parts/running-list.js';
import { Alert, Empty, Loading } from '../../parts/states.js';
import { View } from '../../parts/view.js';
import { hrefOf, useRoute } from '../../shell/route.js';
import { TaskLinks } from './task-links.js';
import { ToolPanel } from './tool-panel.js';

export function ToolsView() {
  const version = useLive('toolsVersion');
  const { value: tools, failure } = useQuery('listTools', {}, version);
  const starting = useLive('extensions').find(({ state }) => state === 'starting');
  const [filter, setFilter] = useState('');
  const [selected, setSelected] = useState<string>();
  const tasks = useTasks<ToolResult>();
  const route = useRoute();
  if (route.view === 'tools' && route.item && route.item !== selected) setSelected(route.item);
  const select = ({ name }: { name: string }) => location.replace(hrefOf('tools', name));

  const texts = useMemo(
    () => tools?.map((it) => Object.values(it).join(' ').toLowerCase()),
    [tools],
  );
  const wanted = useDeferredValue(filter).toLowerCase();
  const shown = useMemo(() => {
    const words = wanted.split(/\s+/);
    return tools?.filter((_, index) => words.every((word) => texts?.[index]?.includes(word))) ?? [];
  }, [tools, texts, wanted]);

  return (
    <View
      fill
      title="Tools"
      lead="Every extension's tools as one list. A model gets all but those that are only for an app."
      actions={
        <span key={version} className="pill flash" title="Grows whenever the list may have changed">
          Cache version <b>{version}</b>
        </span>
      }
    >
      <div className="card split">
        <div className="master">
          <SearchBox
            label="Filter tools"
            value={filter}
            onChange={setFilter}
            onKeyDown={({ key }) => key === 'Enter' && shown[0] && select(shown[0])}
          />
          <Alert failure={failure} />
          {!tools && !failure && (
            <Loading text={starting && `Waiting for ${starting.name} to start…`} />
          )}
          {tools && shown.length === 0 ? (
            <Empty icon={SearchX} title={filter ? 'No tool matches' : 'No tools yet'}>
              <p>{filter ? 'Try fewer words.' : 'Add or enable an extension.'}</p>
            </Empty>
          ) : (
            <PickList
              key={wanted}
              label="Tools"
              items={shown}
              rowHeight={56}
              keyOf={({ name }) => name}
              selected={selected}
              onSelect={select}
            >
              {({ name, originalName, extension }) => (
                <>
                  <span className="titled">
                    <code className="clip">{name}</code>
                    <TaskBadge {...tasks.of(name)} />
                  </span>
                  <small className="clip">
                    {originalName} · {extension}
                  </small>
                </>
              )}
            </PickList>
          )}
          <RunningList {...{ tasks, selected }} onSelect={(name) => select({ name })} />
          <TaskLinks selected={selected} onSelect={(name) => select({ name })} />
          <small className="tally">
            {filter && `${shown.length.toLocaleString('en')} of `}
            {count(tools?.length ?? 0, 'tool')}
          </small>
        </div>
        {selected ? (
          <KeptPanels selected={selected} running={tasks.running}>
            {(name) => <ToolPanel name={name} task={tasks.of(name)} />}
          </KeptPanels>
        ) : (
          <Empty icon={Wrench} title="Choose a tool">
            <p>Its schema becomes a form that you can run.</p>
          </Empty>
        )}
      </div>
    </View>
  );
}
