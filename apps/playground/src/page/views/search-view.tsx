import { Search, SearchX } from 'lucide-react';
import { useState } from 'react';
import { useLive, useQuery } from '../link/hooks.js';
import { Button } from '../parts/button.js';
import { TaskBox } from '../parts/fields.js';
import { Alert, Empty, Loading } from '../parts/states.js';
import { View } from '../parts/view.js';
import { hrefOf } from '../shell/route.js';

const EXAMPLES = ['when will my parcel arrive', 'sum two numbers', 'shorten a long text'];

export function SearchView() {
  const [query, setQuery] = useState('');
  const isBlank = query.trim() === '';
  const version = useLive('toolsVersion');
  const { value: matches, failure } = useQuery(
    'searchTools',
    isBlank ? undefined : { query },
    version,
  );
  const isSample = useLive('setup').file === undefined;
  return (
    <View title="Search" lead="Describe a task, and see the shortlist that a model would get.">
      <div className="card">
        <TaskBox label="What should a tool do?" value={query} onChange={setQuery} />
        <Alert failure={failure} />
        {!isBlank && !matches && !failure && <Loading />}
        {isBlank && (
          <Empty icon={Search} title="Find tools by what they do">
            <p>Names, descriptions and parameters are matched. Scores go from 0 to 1.</p>
            <div className="row">
              {isSample &&
                EXAMPLES.map((example) => (
                  <Button key={example} onClick={() => setQuery(example)}>
                    {example}
                  </Button>
                ))}
            </div>
          </Empty>
        )}
        {matches?.length === 0 && (
          <Empty icon={SearchX} title="Nothing matched">
            <p>Try words that a tool's description would use.</p>
          </Empty>
        )}
        <ol className="matches" aria-label="Matches">
          {matches?.map(({ name, description, score }) => (
            <li key={name}>
              <a href={hrefOf('tools', name)}>
                <span>
                  <code className="clip">{name}</code>
                  <small className="clip">{description}</small>
                </span>
                <progress value={score} max={1} aria-hidden />
                <b title="Score">{score.toFixed(2)}</b>
              </a>
            </li>
          ))}
        </ol>
      </div>
    </View>
  );
}
