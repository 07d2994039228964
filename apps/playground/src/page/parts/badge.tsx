import type { Failure } from '../../server/protocol.js';

const TONES = new Map([
  ...['ready', 'ok', 'serving', 'promoted', 'passed', 'on', 'completed'].map(
    (it) => [it, 'good'] as const,
  ),
  ...[
    'starting',
    'restarting',
    'loading',
    'running',
    'candidate',
    'withheld',
    'warning',
    'working',
    'input_required',
  ].map((it) => [it, 'busy'] as const),
  ...[
    'stopped',
    'idle',
    'waiting',
    'unknown',
    'standby',
    'skipped',
    'off',
    'debug',
    'info',
    'notice',
    'checking',
    'cancelled',
    'disabled',
  ].map((it) => [it, 'plain'] as const),
]);

/** A state or an outcome, coloured by its meaning. Any that is not known is a failure. */
export function Badge({ state: given }: { state: string }) {
  const state = given === 'CANCELLED' ? 'cancelled' : given;
  const text = /^[A-Z]/.test(state) ? state : state.replaceAll('_', ' ');
  return <span className={`badge ${TONES.get(state) ?? 'bad'}`}>{text}</span>;
}

/** The state of work that gave no result. What was cancelled has not failed. */
export function stateOfFailure({ code }: Failure): 'cancelled' | 'failed' {
  return code === 'CANCELLED' ? 'cancelled' : 'failed';
}

/** How a call or a read stands. Nothing is shown before it has been started. */
export function TaskBadge(props: { busy: boolean; value?: object; failure?: Failure }) {
  const { busy, value, failure } = props;
  if (busy) return <Badge state="running" />;
  if (failure) return <Badge state={stateOfFailure(failure)} />;
  return value && <Badge state={'isError' in value && value.isError ? 'tool_error' : 'ok'} />;
}
