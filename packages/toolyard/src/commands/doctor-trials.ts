import {
  type Caller,
  type ExtensionConfig,
  type ExtensionStatus,
  type ListOptions,
  ToolyardError,
} from '@toolyard/core';
import { credentialReferences, findReferences } from '@toolyard/core/variables';
import { requiredCredentials } from '../cli/caller-needs.js';
import type { Toolyard } from '../toolyard.js';

/** Whom `doctor` acts as where an entry needs credentials and no caller was named. */
export const STAND_IN: Caller = { id: 'toolyard doctor' };
export const STAND_IN_CREDENTIAL = 'toolyard-doctor-stand-in';

/** Causes that no caller's own credential would cure. */
const OUT_OF_REACH = /\b(?:ENOENT|EACCES)\b|was not found/;

/** How the start of an entry with `per` went. */
export interface Trial {
  status: ExtensionStatus;
  /** The credentials for which a stand-in was used. */
  standIns?: string;
  /** Whether a failure may be the stand-in's doing. */
  isDoubtful?: boolean;
}

/** Starts one instance of an entry with `per`: the caller's, the host's, or one with stand-ins. */
export async function tryInstance(
  toolyard: Toolyard,
  status: ExtensionStatus,
  caller: Caller | undefined,
): Promise<Trial> {
  const { name } = status;
  const entry = toolyard.config.extensions.find((one) => one.name === name);
  const required = caller ? [] : requiredCredentials(entry);
  if (entry && required.length > 0 && !takesStandIns(entry)) return { status };
  // A session makes it the host's own instance that starts, and not all of them that stop.
  const asker: ListOptions = { caller: required.length > 0 ? STAND_IN : caller, session: 'doctor' };
  const [outcome] = await Promise.allSettled([toolyard.restartExtension(name, asker)]);
  const tried = { ...(toolyard.status(asker).find((one) => one.name === name) ?? status) };
  // The operator may know what a caller is not told.
  const reason: unknown = outcome.status === 'rejected' && outcome.reason;
  const isWithheld = reason instanceof ToolyardError && reason.details?.logReference;
  if (tried.error && isWithheld && reason.cause instanceof Error)
    tried.error = { ...tried.error, message: reason.cause.message };
  if (required.length === 0) return { status: tried };
  const { code = '', message = '' } = tried.error ?? {};
  const isSure = code === 'CONFIG_INVALID' || code === 'BLOCKED' || OUT_OF_REACH.test(message);
  return { status: tried, standIns: required.join(' and '), isDoubtful: !isSure };
}

/**
 * Only a local program, and only in its variables. A remote service may count a made-up credential
 * as an attack or lock the account, and a made-up folder is never there.
 */
function takesStandIns({ type, cwd = '', envs = {} }: ExtensionConfig): boolean {
  const inFolder = findReferences(String(cwd), 'all').map(({ name }) => envs[name]);
  const isPlaced = credentialReferences({ cwd, inFolder }).some(
    ({ fallback }) => fallback === undefined,
  );
  return ['stdio', 'inline_python'].includes(type) && !isPlaced;
}
