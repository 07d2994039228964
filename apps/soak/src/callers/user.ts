import type { Caller, Owner } from '@toolyard/core';
import type { Findings } from '../checks/findings.js';
import { EXTENSIONS, type ExtensionName, type KeyName } from './extensions.js';

const TENANTS = 24;
/** A process costs far more than a session on HTTP, so only one caller in so many has their key. */
const LOCAL_EVERY = 5;

export type KeyKind = 'good' | 'bad' | 'missing';

/** One caller, with its keys as they are now. It judges all that it is shown. */
export class User {
  readonly caller: Caller;
  readonly mark: string;
  /** Shared with the callers of its tenant. */
  readonly teamMark: string;
  /** Whether its keys are stored. The others come from the option `credentials`. */
  readonly stores: boolean;
  readonly keys: Record<KeyName, { kind: KeyKind; number: number }>;

  constructor(
    readonly index: number,
    private readonly findings: Findings,
  ) {
    // Each id occurs in every tenant, and once with none.
    const place = index % (TENANTS + 1);
    const tenant = place < TENANTS ? `tenant-${place}` : undefined;
    this.caller = { id: `user-${Math.floor(index / (TENANTS + 1))}`, ...(tenant && { tenant }) };
    this.mark = `mark-of-u${index}`;
    this.teamMark = tenant ? `mark-of-t${place}` : this.mark;
    this.stores = index % 2 === 0;
    this.keys = {
      WEB_KEY: { kind: 'good', number: 1 },
      LOCAL_KEY: { kind: index % LOCAL_EVERY === 0 ? 'good' : 'missing', number: 1 },
    };
  }

  key(name: KeyName): string | undefined {
    const { kind, number } = this.keys[name];
    return kind === 'missing' ? undefined : `key-of-u${this.index}-${number}-${kind}`;
  }

  /** How it stands with the key that an extension needs. */
  keyFor(extension: ExtensionName): { kind: KeyKind; number: number } {
    const { key } = EXTENSIONS[extension];
    return key ? this.keys[key] : { kind: 'good', number: 0 };
  }

  /** Reports any key, and any mark but its own and its tenant's. */
  saw(where: string, shown: unknown): void {
    const text = textOf(shown);
    checkForKeys(this.findings, `${where} of ${this.mark}`, text);
    const foreign = text
      .match(/mark-of-[ut]\d+/g)
      ?.find((mark) => mark !== this.mark && mark !== this.teamMark);
    if (foreign) this.findings.add('crossing', `${where} of ${this.mark} has ${foreign}`);
  }

  /** The same for an event, which may have no mark but says whose it is. */
  heard(name: string, event: { owner?: Owner; caller?: Caller }): void {
    this.saw(`a ${name} event`, event);
    const { tenant, id = this.caller.id } = event.owner ?? event.caller ?? this.caller;
    if (tenant !== this.caller.tenant || id !== this.caller.id)
      this.findings.add('crossing', `${this.mark} heard a ${name} event of ${tenant}/${id}`);
  }
}

/** Not even the host or a key's own user is shown a key, though the servers print them. */
export function checkForKeys(findings: Findings, where: string, shown: unknown): void {
  const text = textOf(shown);
  const at = text.indexOf('key-of-');
  if (at >= 0) findings.add('keys', `${where}: ${text.slice(Math.max(0, at - 200), at + 30)}`);
}

function textOf(shown: unknown): string {
  if (typeof shown === 'string') return shown;
  const withErrors = (_: string, value: unknown): unknown =>
    value instanceof Error ? { ...value, message: value.message, cause: value.cause } : value;
  return JSON.stringify(shown, withErrors) ?? '';
}
