import type { Entry } from '../config/entry.js';
import type { ExtensionStatus } from '../contract/index.js';
import { whatIsMissing } from './errors.js';
import { type State, shownState } from './state.js';

type Counts = Pick<ExtensionStatus, 'toolCount' | 'startupMs' | 'restarts'>;

/** An instance as `status()` and the `status` event show it to the host. */
export function instanceStatus(
  { config: { name, type, description, per } }: Entry,
  state: State,
  { toolCount, startupMs, restarts }: Counts,
): ExtensionStatus {
  const error = 'error' in state && state.error;
  const details = error && whatIsMissing(error);
  return {
    name,
    type,
    state: shownState(state),
    ...(description && { description }),
    ...(error && {
      error: { code: error.code, message: error.message, ...(details && { details }) },
    }),
    ...(per && { per }),
    ...(toolCount !== undefined && { toolCount }),
    ...(startupMs !== undefined && { startupMs }),
    restarts,
  };
}
