import { publicName } from '@toolyard/core';
import semver from 'semver';
import { splitName } from '../manifest/manifest.js';
import { breakingChanges } from '../schema/breaking-changes.js';
import type { Verdict } from './decisions.js';
import { Version } from './version.js';

/** Gives a new version a share of the callers before it gets them all. */
export interface PluginRollout {
  /** Between 0 and 1. Default 0.1. */
  share?: number;
  /** The version to try. Default: each new highest one. */
  version?: string;
}

/** All versions of one name, and the choice among them. */
export class Plugin {
  readonly namespace: string;
  /** Its tool's name within the namespace. */
  readonly local: string;
  /** Its tool's public name. */
  readonly tool: string;
  /** Highest first. */
  versions: Version[] = [];
  /** The version that should serve. It does so once it has loaded. */
  wanted: Version | undefined;
  serving: Version | undefined;
  /** The version on trial in a rollout. */
  candidate: Version | undefined;
  /** Whether its versions have tools of their own. It stays so, for calls that are on their way. */
  versioned = false;
  #promoted: string[] = [];

  constructor(readonly name: string) {
    ({ namespace: this.namespace, local: this.local } = splitName(name));
    this.tool = publicName(this.namespace, this.local);
  }

  /** The name within the namespace of the hidden tool that reaches one version. */
  localOf(version: Version): string {
    return `${this.local}@${version.number}`;
  }

  toolOf(version: Version): string {
    return publicName(this.namespace, this.localOf(version));
  }

  /** Withholds each version whose schemas break those of the accepted one below it. */
  judge(verdicts: Readonly<Record<string, Verdict>>): void {
    this.versions.sort(Version.compare);
    this.versioned ||= this.versions.some(({ number }) => number !== this.versions[0]?.number);
    this.#promoted = Object.keys(verdicts).filter((number) => verdicts[number] === 'promoted');
    let baseline: Version | undefined;
    for (const version of this.versions.toReversed()) {
      const others = this.versions.some(
        (other) => other !== version && verdicts[other.number] !== 'rolled_back',
      );
      version.rolledBack = verdicts[version.number] === 'rolled_back' && others;
      version.breaks = baseline && !version.served ? this.#breaks(baseline, version) : undefined;
      const accepted = !version.failure && !version.breaks && !version.rolledBack;
      if (accepted || (version.served && !version.rolledBack)) baseline = version;
    }
  }

  choose(rollout: PluginRollout | undefined): void {
    const eligible = this.versions.filter((version) => version.eligible);
    const [highest] = eligible;
    const stable =
      highest && this.#onTrial(highest, rollout) ? this.#stable(eligible, highest) : undefined;
    this.candidate = stable && highest;
    this.wanted = stable ?? highest;
    const current = this.serving;
    const lost = current !== undefined && !eligible.includes(current);
    if (lost || this.wanted?.progress === 'loaded') this.serving = this.wanted;
    if (this.serving?.progress === 'loaded') this.serving.served = true;
  }

  isPromoted({ number }: Version): boolean {
    return this.#promoted.includes(number);
  }

  /** The versions that may answer a call which `first` could not be given. */
  standInsFor(first: Version): Version[] {
    return this.versions
      .slice(this.versions.indexOf(first) + 1)
      .filter(
        (other) =>
          other !== first &&
          other.eligible &&
          breakingChanges(other.manifest, first.manifest).length === 0,
      );
  }

  /** Why a version that was registered for some tenants may not stand beside the others. */
  clashOf({ content }: Version): string | undefined {
    const shared = this.versions.some((other) => other.present && !other.content.tenants);
    return content.tenants && shared
      ? 'it was registered for some tenants, and the name belongs to a plugin of the host. Use another name'
      : undefined;
  }

  /** The versions that are meant to take the place of one whose source no longer has it. */
  successorsOf(gone: Version): Version[] {
    return this.versions.filter(
      (other) =>
        other.present && (other.origin === gone.origin || semver.gte(other.number, gone.number)),
    );
  }

  #onTrial({ number }: Version, rollout: PluginRollout | undefined): boolean {
    return (
      rollout !== undefined &&
      (rollout.version ?? number) === number &&
      !this.#promoted.includes(number)
    );
  }

  #stable(eligible: Version[], candidate: Version): Version | undefined {
    const lower = eligible.filter(({ number }) => semver.lt(number, candidate.number));
    const proven = lower.find((one) => one === this.serving || this.isPromoted(one));
    return lower.find(({ number }) => number === (proven ?? lower[0])?.number);
  }

  #breaks(baseline: Version, { manifest, number }: Version): string | undefined {
    // A promotion also speaks for the later versions of its line, once the promoted one is gone.
    const covers = (promoted: string) =>
      promoted === number ||
      (semver.gt(promoted, baseline.number) && semver.satisfies(number, `^${promoted}`));
    const changes = this.#promoted.some(covers) ? [] : breakingChanges(baseline.manifest, manifest);
    if (changes.length === 0) return undefined;
    return `Plugin ${this.name} ${number} is withheld, because it would break callers of ${baseline.number}: ${changes.join('; ')}. Promote it, or give it another name.`;
  }
}
