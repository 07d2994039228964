import { Activity, X } from 'lucide-react';
import { useState } from 'react';
import { nameOf } from '../../../server/actor.js';
import type { ActivityItem } from '../../../server/protocol.js';
import { MOST_OF_A_KIND } from '../../../server/state/activity-kinds.js';
import { useLink, useLive } from '../../link/hooks.js';
import { Badge } from '../../parts/badge.js';
import { Button } from '../../parts/button.js';
import { Text } from '../../parts/content.js';
import { SearchBox, Segments } from '../../parts/fields.js';
import { clock, count, duration } from '../../parts/format.js';
import { PickList } from '../../parts/pick-list.js';
import { Empty } from '../../parts/states.js';
import { View } from '../../parts/view.js';
import { Latency } from './latency.js';

const TABS = ['All', 'Calls', 'Logs', 'Warnings', 'States'] as const;
const KINDS = { call: 'Calls', log: 'Logs', warning: 'Warnings', status: 'States' };

export function ActivityView() {
  const activity = useLive('activity');
  const { actor } = useLink();
  const [tab, setTab] = useState<(typeof TABS)[number]>('All');
  const [filter, setFilter] = useState('');
  const [selected, setSelected] = useState<ActivityItem>();
  const wanted = filter.toLowerCase();
  const matching = activity.filter((item) =>
    `${item.extension} ${labelOf(item)} ${textOf(item)} ${item.party ? nameOf(item.party) : ''}`
      .toLowerCase()
      .includes(wanted),
  );
  const items = matching.filter(({ kind }) => tab === 'All' || KINDS[kind] === tab).reverse();
  const calls = matching.filter((item) => item.kind === 'call');
  const longest = Math.max(1, ...calls.map(({ durationMs }) => durationMs));
  // A caller's lines have gaps where those of others are.
  const dropped = actor ? 0 : (activity.at(-1)?.id ?? 0) - activity.length;
  const lead = actor
    ? "This caller's calls, and what its own instances did. The host sees everything."
    : 'Calls, logs, warnings and changes of state, newest first.';

  return (
    <View fill title="Activity" lead={lead}>
      <Latency calls={calls} />
      <div className="card timeline">
        <div className="toolbar">
          <SearchBox label="Filter activity" value={filter} onChange={setFilter} />
          <Segments label="Kind" options={TABS} value={tab} onChange={setTab} />
        </div>
        <div className="panes">
          {items.length === 0 ? (
            <Empty icon={Activity} title="Nothing here yet">
              <p>Run a tool or a demo, or widen the filter.</p>
            </Empty>
          ) : (
            <PickList
              label="Timeline"
              items={items}
              rowHeight={36}
              keyOf={({ id }) => String(id)}
              selected={selected && String(selected.id)}
              onSelect={setSelected}
            >
              {(item) => (
                <>
                  <time>{clock(item.time)}</time>
                  <span>
                    <Badge state={labelOf(item)} />
                  </span>
                  <span className="clip muted origin">{item.extension}</span>
                  <span className={item.kind === 'call' ? 'clip mono' : 'clip'}>
                    {item.party && (
                      <span className="party">{nameOf({ ...item.party, session: undefined })}</span>
                    )}
                    {textOf(item)}
                  </span>
                  {item.kind === 'call' && (
                    <span className="span">
                      <i style={{ width: 2 + (item.durationMs / longest) * 70 }} />
                      <small>{duration(item.durationMs)}</small>
                    </span>
                  )}
                </>
              )}
            </PickList>
          )}
          {selected && <Details item={selected} onClose={() => setSelected(undefined)} />}
        </div>
        {dropped > 0 && (
          <small className="tally">
            The list and the figures leave out {count(dropped, 'older line')}. The latest{' '}
            {MOST_OF_A_KIND} of each kind are kept, and failures count apart.
          </small>
        )}
      </div>
    </View>
  );
}

function Details({ item, onClose }: { item: ActivityItem; onClose(): void }) {
  return (
    <section className="detail stack" aria-label="Details">
      <div className="row apart">
        <h3 className="clip">
          {item.kind === 'call' ? item.tool : (item.extension ?? 'Toolyard')}
        </h3>
        <Button icon={X} tone="quiet" label="Close details" onClick={onClose} />
      </div>
      {item.party && <p className="prose">For {nameOf(item.party)}</p>}
      {item.kind === 'call' ? (
        <>
          <small>Arguments</small>
          <Text>{item.input}</Text>
          <small>Result</small>
          <Text>{item.output}</Text>
        </>
      ) : (
        <Text>{textOf(item)}</Text>
      )}
    </section>
  );
}

function labelOf(item: ActivityItem): string {
  if (item.kind === 'call') return item.outcome;
  if (item.kind === 'status') return item.state;
  return item.kind === 'log' ? item.level : 'warning';
}

function textOf(item: ActivityItem): string {
  if (item.kind === 'call') return item.tool;
  return item.kind === 'status' ? item.message || `${item.extension}: ${item.state}` : item.message;
}
