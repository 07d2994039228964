import { Moon, Sun, UserRound } from 'lucide-react';
import { Fragment } from 'react';
import { useLive } from '../link/hooks.js';
import { Button } from '../parts/button.js';
import { hrefOf } from './route.js';
import { chooseTheme, useTheme } from './theme.js';
import { VIEWS } from './views.js';

export function Sidebar({ active, onChooseCaller }: { active: string; onChooseCaller(): void }) {
  const { file } = useLive('setup');
  const failed = useLive('extensions').filter(({ state }) => state === 'failed').length;
  const other = useTheme() === 'dark' ? 'light' : 'dark';
  return (
    <aside className="sidebar">
      <div className="brand">
        <svg viewBox="0 0 16 16" width="24" height="24" aria-hidden="true">
          <rect width="16" height="16" rx="4" />
          <path d="M4.5 5h7M8 5v7" />
        </svg>
        <span>
          <strong>Toolyard</strong> playground
        </span>
      </div>
      <nav aria-label="Views">
        {VIEWS.map(({ group, id, title, icon: Icon }, index) => (
          <Fragment key={id}>
            {VIEWS[index - 1]?.group !== group && <p>{group}</p>}
            <a href={hrefOf(id)} title={title} aria-current={id === active ? 'page' : undefined}>
              <Icon size={16} aria-hidden />
              <span>{title}</span>
              {id === 'extensions' && failed > 0 && <b title={`${failed} failed`}>{failed}</b>}
            </a>
          </Fragment>
        ))}
      </nav>
      <Button
        icon={UserRound}
        className="button act-as"
        label="Act as a caller"
        onClick={onChooseCaller}
      >
        <span>Act as a caller</span>
      </Button>
      <footer>
        <span className="clip" title={file}>
          {file?.split(/[/\\]/).at(-1) ?? 'Sample set-up'}
        </span>
        <Button
          icon={other === 'dark' ? Moon : Sun}
          tone="quiet"
          label={`Switch to the ${other} theme`}
          onClick={() => chooseTheme(other)}
        />
      </footer>
    </aside>
  );
}
