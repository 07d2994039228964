import { type Attachment, type Guard, parseSection, type Store } from '@toolyard/core';
import type { AccessControl } from '@toolyard/guard-access';
import { envBlocklistFromConfig } from '@toolyard/guard-env';
import { type MalwareCheck, malwareCheckFromConfig } from '@toolyard/guard-malware';
import * as z from 'zod';
import type { ToolyardOptions } from '../options.js';
import { baseFolderOf } from './config-source.js';

const part = z.unknown().optional();
const section = z.strictObject(
  { env: part, malware: part, access: part },
  'write a map with the keys env, malware or access',
);

/** The guards of a `guards` section. The blocklist and the malware check are on unless `false`. */
export interface GuardSet {
  env: Guard | undefined;
  malware: MalwareCheck | undefined;
  access: AccessControl | undefined;
}

export async function buildGuards(
  raw: unknown,
  options: ToolyardOptions,
  store?: Store,
): Promise<GuardSet> {
  const { env, malware, access } = parseSection('guards', section, raw ?? {});
  const { environment, ask } = options;
  const baseFolder = baseFolderOf(options);
  return {
    env: env === false ? undefined : envBlocklistFromConfig(env),
    malware:
      malware === false
        ? undefined
        : malwareCheckFromConfig(malware, { baseFolder, environment, store }),
    access: access
      ? (await import('@toolyard/guard-access')).accessControlFromConfig(access, { ask })
      : undefined,
  };
}

/** Stands in the manager for the config's guards, so that a reload can change them. */
export class ConfiguredGuards implements Guard {
  current: GuardSet;
  attachment: Attachment | undefined;
  #cleanups: (() => unknown)[] = [];

  constructor(guards: GuardSet) {
    this.current = guards;
  }

  attach(attachment: Attachment): void {
    this.attachment = attachment;
    attachment.defer(() => this.#cleanUp());
    this.#attachCurrent(attachment);
  }

  async replace(guards: GuardSet): Promise<void> {
    const cleaning = this.#cleanUp();
    this.current = guards;
    if (this.attachment) this.#attachCurrent(this.attachment);
    this.attachment?.rulesChanged();
    await cleaning;
  }

  readonly launch: Guard['launch'] = async (spec, context) => {
    const { env, malware } = this.current;
    const cleaned = (await env?.launch?.(spec, context)) ?? spec;
    return (await malware?.launch?.(cleaned, context)) ?? cleaned;
  };
  readonly list: Guard['list'] = (tools, context) =>
    this.current.access?.list?.(tools, context) ?? tools;
  readonly call: Guard['call'] = (call) => this.current.access?.call?.(call);
  readonly read: Guard['read'] = (request) => this.current.access?.read?.(request);
  readonly instructions: Guard['instructions'] = (text, context) =>
    this.current.access?.instructions?.(text, context) ?? text;

  #attachCurrent(attachment: Attachment): void {
    const { env, malware, access } = this.current;
    const defer = (cleanup: () => unknown): void => void this.#cleanups.unshift(cleanup);
    for (const guard of [env, malware, access]) guard?.attach?.({ ...attachment, defer });
  }

  async #cleanUp(): Promise<void> {
    for (const cleanup of this.#cleanups.splice(0)) await cleanup();
  }
}
