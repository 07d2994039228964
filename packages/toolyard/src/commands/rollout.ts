import type { RolloutSide } from '@toolyard/policy';
import type { Session } from '../cli/session.js';
import { table } from '../cli/table.js';
import { usageError } from '../cli/usage-error.js';

export async function rollout(
  session: Session,
  action: 'status' | 'promote' | 'rollback' | 'reset',
  name?: string,
): Promise<void> {
  if (action !== 'status' && name === undefined)
    throw usageError(`Say which: toolyard rollout ${action} NAME.`);
  const toolyard = await session.open({ lazy: true });
  const { rollouts, plugins } = toolyard;
  await toolyard.ready();
  await plugins?.rescan();
  // A plugin's rollout runs only once its candidate has loaded.
  const onTrial = (plugins?.status().plugins ?? []).filter(({ versions }) =>
    versions.some(({ state }) => state === 'candidate'),
  );
  await Promise.allSettled(
    onTrial.map(({ name }) => toolyard.enableExtension(name.replace(/\..*/, ''))),
  );
  await plugins?.start();
  await rollouts.sync();

  const [pluginName = '', version] = name?.split('@') ?? [];
  if (
    action === 'promote' &&
    plugins?.status().plugins.some((plugin) => plugin.name === pluginName)
  ) {
    await plugins.promote(pluginName, version);
    session.output.note(`Promoted ${name}.`);
  } else if (name !== undefined && action !== 'status') {
    await rollouts[action === 'rollback' ? 'rollBack' : action](name);
  }
  const shown = rollouts.status().filter((status) => name === undefined || status.name === name);
  session.output.result({ rollouts: shown }, () =>
    shown.length === 0
      ? 'There are no rollouts.'
      : table(
          ['ROLLOUT', 'STATE', 'STABLE', 'CANDIDATE', 'REASON'],
          shown.map((status) => [
            status.name,
            status.state,
            side(status.stable),
            side(status.candidate),
            status.reason ?? '',
          ]),
        ),
  );
}

function side({ name, calls, failures }: RolloutSide): string {
  return `${name}: ${failures} of ${calls} failed`;
}
