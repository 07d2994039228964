import type { PluginStatus } from '@toolyard/plugins';
import { Puzzle, RefreshCw } from 'lucide-react';
import { useState } from 'react';
import { useLink, useLive, useTask } from '../link/hooks.js';
import { Badge } from '../parts/badge.js';
import { Button } from '../parts/button.js';
import { Graph } from '../parts/heavy.js';
import { Alert, Empty } from '../parts/states.js';
import { View } from '../parts/view.js';
import { hrefOf } from '../shell/route.js';
import { PromoteDialog } from './promote-dialog.js';

const PROMOTABLE = ['withheld', 'candidate', 'rolled_back'];

export function PluginsView() {
  const link = useLink();
  const { plugins, problems } = useLive('plugins');
  const rescan = useTask();
  const shown = new Set(plugins.flatMap(({ versions }) => versions.map(({ problem }) => problem)));
  return (
    <View
      title="Plugins"
      lead="Versioned tools, each declared by a manifest and run in isolation."
      actions={
        <Button
          icon={RefreshCw}
          busy={rescan.busy}
          onClick={() => rescan.run(() => link.act('rescanPlugins', {}))}
        >
          Scan now
        </Button>
      }
    >
      {problems.map(
        ({ message }) => !shown.has(message) && <Alert key={message} failure={{ message }} />,
      )}
      {plugins.length === 0 && (
        <div className="card">
          <Empty icon={Puzzle} title="No plugins">
            <p>
              Name their folders under <code>plugins.paths</code> or <code>plugins.scan</code> in
              the config.
            </p>
          </Empty>
        </div>
      )}
      <Dependencies plugins={plugins} />
      {plugins.map((plugin) => (
        <PluginCard key={plugin.name} plugin={plugin} />
      ))}
    </View>
  );
}

function Dependencies({ plugins }: { plugins: PluginStatus[] }) {
  const edges = plugins.flatMap(({ name: from, versions, serving }) => {
    const { dependencies = [] } =
      versions.find((it) => it.version === serving) ?? versions[0] ?? {};
    return dependencies.map(({ name, range, version }) => ({
      from,
      to: name,
      lines: [`needs ${range}`, `uses ${version ?? 'none'}`],
      dashed: !version,
    }));
  });
  if (edges.length === 0) return null;
  const nodes = [...new Set(edges.flatMap(({ from, to }) => [from, to]))].map((id) => {
    const plugin = plugins.find(({ name }) => name === id);
    const content = (
      <>
        <code className="clip">{id}</code>
        {plugin?.serving ? (
          <small>{plugin.serving}</small>
        ) : (
          <Badge state={plugin ? 'failed' : 'missing'} />
        )}
      </>
    );
    return { id, content };
  });
  return (
    <section className="card padded stack">
      <h3>Dependencies</h3>
      <Graph label="Dependencies" {...{ nodes, edges }} />
    </section>
  );
}

function PluginCard({ plugin }: { plugin: PluginStatus }) {
  const link = useLink();
  const { name, tool, description, versions, rollout } = plugin;
  const [promoting, setPromoting] = useState<string>();
  const chosen = versions.find(({ version }) => version === promoting);
  const change = useTask<void>();
  const decide = (method: 'promotePlugin' | 'demotePlugin', version: string) => {
    setPromoting(undefined);
    void change.run(async () => {
      const { serving = 'no version' } = await link.request(method, { name, version });
      const outcome = method === 'promotePlugin' ? 'promoted' : 'no longer promoted';
      link.toast(`${name} ${version} is ${outcome}, and ${serving} serves.`);
    });
  };
  return (
    <section className="card scroll-x" aria-label={name}>
      <header className="card-head">
        <div>
          <h2 className="mono">{name}</h2>
          <p className="muted">{description}</p>
        </div>
        {rollout && (
          <a className="button" href={hrefOf('rollouts')}>
            Rollout
          </a>
        )}
        <a className="button" href={hrefOf('tools', tool)}>
          Try it
        </a>
      </header>
      <Alert failure={change.failure} />
      {chosen && (
        <PromoteDialog
          {...{ plugin, chosen }}
          onPromote={() => decide('promotePlugin', chosen.version)}
          onClose={() => setPromoting(undefined)}
        />
      )}
      <table className="versions">
        <thead>
          <tr>
            <th>Version</th>
            <th>State</th>
            <th>Runs as</th>
            <th>Processes</th>
            <th>Depends on</th>
            <th aria-label="Actions" />
          </tr>
        </thead>
        {versions.map(
          ({ version, state, source, runs, processes, dependencies, problem, promoted }) => (
            <tbody key={version}>
              <tr>
                <th scope="row" title={source}>
                  {version}
                </th>
                <td>
                  <Badge state={state} />
                </td>
                <td>{runs.replace('_', ' ')}</td>
                <td data-label="Processes">{processes}</td>
                <td data-label="Depends on">
                  {dependencies.length === 0 && '–'}
                  {dependencies.map((it) => (
                    <div key={it.name}>
                      <code>{`${it.name} ${it.range} → ${it.version ?? 'none'}`}</code>
                    </div>
                  ))}
                </td>
                <td className="actions">
                  {PROMOTABLE.includes(state) && (
                    <Button busy={change.busy} onClick={() => setPromoting(version)}>
                      Promote
                    </Button>
                  )}
                  {promoted && (
                    <Button busy={change.busy} onClick={() => decide('demotePlugin', version)}>
                      Undo promotion
                    </Button>
                  )}
                </td>
              </tr>
              {problem && (
                <tr className="reason">
                  <td colSpan={6}>
                    <Alert failure={{ message: problem }} mild={state !== 'failed'} />
                  </td>
                </tr>
              )}
            </tbody>
          ),
        )}
      </table>
    </section>
  );
}
