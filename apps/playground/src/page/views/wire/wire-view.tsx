import { ArrowLeft, ArrowRight, Cable, Play, RotateCw, Square, X } from 'lucide-react';
import { useState } from 'react';
import { nameOf } from '../../../server/actor.js';
import { useLink, useLive } from '../../link/hooks.js';
import { indentJson } from '../../link/json.js';
import { Button } from '../../parts/button.js';
import { Text } from '../../parts/content.js';
import { SearchBox } from '../../parts/fields.js';
import { clock, count } from '../../parts/format.js';
import { PickList } from '../../parts/pick-list.js';
import { Alert, Empty } from '../../parts/states.js';
import { View } from '../../parts/view.js';
import { MOST_MESSAGES, useWire, type WireRow } from './use-wire.js';

const CHARS_IN_A_ROW = 300;

export function WireView() {
  const link = useLink();
  const extensions = useLive('extensions');
  const wire = useWire();
  const [name, setName] = useState('');
  const [filter, setFilter] = useState('');
  const [selected, setSelected] = useState<WireRow>();
  const wanted = filter.toLowerCase();
  const rows = wanted
    ? wire.rows.filter(({ text }) => text.toLowerCase().includes(wanted))
    : wire.rows;
  const lead = link.actor
    ? "The messages of this caller's calls and of its own instances, newest first."
    : 'The messages to and from extensions, newest first, with secrets masked.';

  function watch(chosen: string): void {
    setSelected(undefined);
    wire.watch(chosen || undefined);
  }

  function restart(): void {
    if (!wire.watching) watch(name);
    void link.act('restartExtension', { name });
  }

  const actions = (
    <>
      <select
        aria-label="Extension"
        value={name}
        onChange={({ target }) => {
          setName(target.value);
          if (wire.watching) watch(target.value);
        }}
      >
        <option value="">All extensions</option>
        {extensions.map((each) => (
          <option key={each.name} value={each.name}>
            {each.name}
          </option>
        ))}
      </select>
      <Button icon={RotateCw} disabled={!name} onClick={restart}>
        Restart
      </Button>
      <Button
        icon={wire.watching ? Square : Play}
        tone="primary"
        onClick={() => (wire.watching ? wire.stop() : watch(name))}
      >
        {wire.watching ? 'Stop' : 'Watch'}
      </Button>
    </>
  );

  return (
    <View fill title="Wire" lead={lead} actions={actions}>
      <Alert failure={wire.failure} />
      <div className="card timeline wire">
        <div className="toolbar">
          <SearchBox label="Filter messages" value={filter} onChange={setFilter} />
          <Button onClick={wire.clear}>Clear</Button>
        </div>
        <div className="panes">
          {rows.length === 0 ? (
            <Empty icon={Cable} title={wire.watching ? 'No messages' : 'Not watching'}>
              <p>
                {wire.watching ? 'Run' : 'Press Watch and run'} a tool, or choose an extension and
                restart it to see its handshake.
              </p>
            </Empty>
          ) : (
            <PickList
              label="Messages"
              items={rows}
              rowHeight={36}
              keyOf={({ key }) => key}
              selected={selected?.key}
              onSelect={setSelected}
            >
              {(row) => <Row row={row} />}
            </PickList>
          )}
          {selected && <Details row={selected} onClose={() => setSelected(undefined)} />}
        </div>
        {wire.total > wire.rows.length && (
          <small className="tally">
            The list leaves out {count(wire.total - wire.rows.length, 'message')}. It keeps the
            latest {MOST_MESSAGES}, and misses those that come faster than the page reads.
          </small>
        )}
      </div>
    </View>
  );
}

function Row({ row }: { row: WireRow }) {
  const Arrow = row.direction === 'sent' ? ArrowRight : ArrowLeft;
  return (
    <>
      <time>{clock(row.time)}</time>
      <Arrow size={15} className={row.direction} role="img" aria-label={row.direction} />
      <span className="clip muted">{row.extension}</span>
      <span className="clip mono">{row.kind}</span>
      <span className="clip mono muted">
        {row.party && <span className="party">{nameOf({ ...row.party, session: undefined })}</span>}
        {row.text.slice(0, CHARS_IN_A_ROW)}
      </span>
    </>
  );
}

function Details({ row, onClose }: { row: WireRow; onClose(): void }) {
  return (
    <section className="detail stack" aria-label="Message">
      <div className="row apart">
        <h3 className="clip">
          {row.direction === 'sent' ? 'To' : 'From'} {row.extension}
        </h3>
        <Button icon={X} tone="quiet" label="Close message" onClick={onClose} />
      </div>
      {row.party && <p className="prose">For {nameOf(row.party)}</p>}
      {row.omitted > 0 && <small>It is cut short by {count(row.omitted, 'character')}.</small>}
      <Text key={row.key}>{indentJson(row.text)}</Text>
    </section>
  );
}
