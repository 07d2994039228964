const TONES = new Map([
  ...['ready', 'ok', 'serving', 'promoted', 'passed', 'on'].map((it) => [it, 'good'] as const),
  ...['starting', 'restarting', 'loading', 'running', 'candidate', 'withheld', 'warning'].map(
    (it) => [it, 'busy'] as const,
  ),
  ...['stopped', 'idle', 'standby', 'skipped', 'off', 'debug', 'info', 'notice', 'checking'].map(
    (it) => [it, 'plain'] as const,
  ),
]);

/** A state or an outcome, coloured by its meaning. Any that is not known is a failure. */
export function Badge({ state }: { state: string }) {
  const text = /^[A-Z]/.test(state) ? state : state.replaceAll('_', ' ');
  return <span className={`badge ${TONES.get(state) ?? 'bad'}`}>{text}</span>;
}
