import semver from 'semver';
import type { PluginPackage } from '../discovery/plugin-package.js';
import type { PluginManifest } from '../manifest/manifest.js';

/** One version of a plugin, and what is known of it. */
export class Version {
  readonly manifest: PluginManifest;
  /** False once its source no longer has it. It may live on until a successor works. */
  present = true;
  /** It has answered for its plugin, so callers may rely on its schemas. */
  served = false;
  /** Whether it has been seen to load since its namespace connected. */
  progress: 'unloaded' | 'loading' | 'loaded' = 'unloaded';
  /** Why it did not load. */
  failure: string | undefined;
  /** How often it did not load, and when it may be tried again on the monotonic clock. */
  retry = { count: 0, at: 0 };
  /** What it requires and cannot have. */
  unmet: string | undefined;
  /** Why it is withheld from callers. */
  breaks: string | undefined;
  rolledBack = false;
  dependencies: ReadonlyMap<string, Version> = new Map();

  constructor(
    readonly origin: string,
    readonly content: PluginPackage,
  ) {
    this.manifest = content.manifest;
  }

  get number(): string {
    return this.manifest.version;
  }

  /** Nothing is known against running it. */
  get sound(): boolean {
    return !this.failure && !this.unmet && !this.rolledBack;
  }

  /** It may answer the callers of its plugin. */
  get eligible(): boolean {
    return this.sound && !this.breaks;
  }

  get problem(): string | undefined {
    return this.unmet ?? this.failure ?? this.breaks;
  }

  satisfies(range: string): boolean {
    return semver.satisfies(this.number, range);
  }

  /** Highest first; among equals, one that is still at its source, then one that has served. */
  static compare(a: Version, b: Version): number {
    return (
      semver.rcompare(a.number, b.number) ||
      Number(b.present) - Number(a.present) ||
      Number(b.served) - Number(a.served)
    );
  }
}
