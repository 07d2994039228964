import { TextCursorInput } from 'lucide-react';
import { useState } from 'react';
import { useLive, useQuery } from '../../link/hooks.js';
import { Button } from '../../parts/button.js';
import { Text } from '../../parts/content.js';
import { SearchBox } from '../../parts/fields.js';
import { PickList } from '../../parts/pick-list.js';
import { Alert, Loading } from '../../parts/states.js';

/** The tools that a script can call, and the chosen one's signature as a model gets it. */
export function Signatures({ onInsert }: { onInsert(call: string): void }) {
  const version = useLive('toolsVersion');
  const { value: names, failure } = useQuery('listScriptTools', {}, version);
  const [filter, setFilter] = useState('');
  const [chosen, choose] = useState<string>();
  const words = filter.toLowerCase().split(/\s+/);
  const shown = names?.filter((it) => words.every((word) => it.toLowerCase().includes(word))) ?? [];
  const name = shown.find((each) => each === chosen) ?? shown[0];
  const tool = useQuery('getSignature', name === undefined ? undefined : { name }, version);
  // The last answer stays until the next has come.
  const current = tool.value?.name === name ? tool.value : undefined;
  return (
    <aside className="card signatures" aria-label="Signatures">
      <SearchBox label="Find a signature" value={filter} onChange={setFilter} />
      <Alert failure={failure ?? tool.failure} />
      {!names && !failure && <Loading />}
      <PickList
        key={filter}
        label="Tools for scripts"
        items={shown}
        rowHeight={32}
        keyOf={(each) => each}
        selected={name}
        onSelect={choose}
      >
        {(each) => <code className="clip">{each}</code>}
      </PickList>
      <div className="stack padded">
        {names && shown.length === 0 && (
          <small>{filter ? 'No tool matches.' : 'No tools yet.'}</small>
        )}
        {tool.value && (
          <>
            <Button
              icon={TextCursorInput}
              busy={!current}
              onClick={() => current && onInsert(current.call)}
            >
              Insert a call
            </Button>
            <Text>{tool.value.signature}</Text>
          </>
        )}
      </div>
    </aside>
  );
}
