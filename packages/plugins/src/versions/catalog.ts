import type { Finding, PluginPackage } from '../discovery/plugin-package.js';
import { type PluginProblem, splitName } from '../manifest/manifest.js';
import type { Decisions } from './decisions.js';
import { matching, resolveDependencies } from './dependencies.js';
import { Plugin, type PluginRollout } from './plugin.js';
import { Version } from './version.js';

/** What the host has to say about the choice of versions. */
interface Circumstances {
  decisions: Decisions;
  rollouts: ReadonlyMap<string, PluginRollout>;
  lacks(version: Version): string | undefined;
}

/** Every known version of every plugin. It decides, and runs nothing. */
export class Catalog {
  readonly plugins = new Map<string, Plugin>();
  #findings: readonly Finding[] = [];

  get versions(): Version[] {
    return [...this.plugins.values()].flatMap(({ versions }) => versions);
  }

  /** Those of every plugin whose name is known, even if its manifest cannot be used. */
  get namespaces(): Set<string> {
    const names = [...this.plugins.keys(), ...this.#unread().map(({ plugin }) => plugin)];
    return new Set(names.map((name) => splitName(name).namespace));
  }

  pluginsOf(namespace: string): Plugin[] {
    return [...this.plugins.values()].filter((plugin) => plugin.namespace === namespace);
  }

  /** Why no version serves, for each plugin of a namespace where that is so. */
  outagesOf(namespace: string): Map<string, string> {
    const outages = new Map<string, string>();
    for (const { name, serving, versions } of this.pluginsOf(namespace)) {
      const reasons = versions.flatMap(({ problem }) => problem ?? []).join(' ');
      if (!serving) outages.set(name, reasons || `Plugin ${name} is still loading. Try again.`);
    }
    for (const { plugin, message } of this.#unread()) {
      if (splitName(plugin).namespace !== namespace) continue;
      outages.set(
        plugin,
        `${outages.get(plugin) ?? `Plugin ${plugin} cannot be read.`} ${message}`,
      );
    }
    return outages;
  }

  /** Takes in what all sources hold now. */
  absorb(findings: readonly Finding[]): void {
    this.#findings = findings;
    for (const version of this.versions) version.present = false;
    for (const { origin, packages } of findings) {
      for (const content of packages) this.#versionOf(origin, content).present = true;
    }
  }

  /** Chooses versions, and gives those that it has let go. */
  plan({ decisions, rollouts, lacks }: Circumstances): Version[] {
    for (const plugin of this.plugins.values()) plugin.judge(decisions[plugin.name] ?? {});
    resolveDependencies(this.plugins, lacks);
    for (const plugin of this.plugins.values()) plugin.choose(rollouts.get(plugin.name));
    const dropped: Version[] = [];
    for (const plugin of this.plugins.values()) {
      const spent = plugin.versions.filter((one) => !one.present && !this.#retains(plugin, one));
      dropped.push(...spent);
      plugin.versions = plugin.versions.filter((version) => !spent.includes(version));
      if (plugin.versions.length === 0) this.plugins.delete(plugin.name);
    }
    return dropped.length > 0 ? [...dropped, ...this.plan({ decisions, rollouts, lacks })] : [];
  }

  /** The versions of a plugin that have to be loaded for it to be as planned. */
  neededBy(plugin: Plugin): Version[] {
    const heirs = plugin.versions
      .filter((version) => !version.present)
      .map((gone) => plugin.successorsOf(gone).find(({ eligible }) => eligible));
    return [plugin.wanted, plugin.candidate, ...heirs].filter((version) => version !== undefined);
  }

  problems(): PluginProblem[] {
    const problems = this.#findings.flatMap((finding) => finding.problems);
    for (const { name: plugin, versions } of this.plugins.values()) {
      for (const version of versions) {
        if (version.problem) problems.push({ plugin, message: version.problem });
        const first = versions.find(({ number }) => number === version.number);
        if (!version.present || !first || first.content.digest === version.content.digest) continue;
        const sources = [first, version]
          .map(({ content }) => content.source)
          .sort()
          .join(' and ');
        problems.push({
          plugin,
          message: `Plugin ${plugin} ${version.number} is in both ${sources}. Remove one, or change its version.`,
        });
      }
    }
    return problems;
  }

  #unread(): { plugin: string; message: string }[] {
    return this.#findings
      .flatMap(({ problems }) => problems)
      .flatMap(({ plugin, message }) =>
        plugin && !this.plugins.has(plugin) ? { plugin, message } : [],
      );
  }

  #versionOf(origin: string, content: PluginPackage): Version {
    const { name } = content.manifest;
    const plugin = this.plugins.get(name) ?? new Plugin(name);
    this.plugins.set(name, plugin);
    const same = (version: Version) =>
      version.origin === origin && version.content.digest === content.digest;
    const known = plugin.versions.find(same);
    if (known) return known;
    const version = new Version(origin, content);
    plugin.versions.push(version);
    return version;
  }

  /** A version outlives its source while what should replace it cannot, or cannot for everyone. */
  #retains(plugin: Plugin, gone: Version): boolean {
    if (!gone.served || gone.rolledBack) return false;
    const successors = plugin.successorsOf(gone);
    const ready = (one: Version) =>
      one.eligible && one.progress === 'loaded' && one !== plugin.candidate;
    const troubled = this.#findings.some(({ origin, problems }) =>
      problems.some((problem) => origin === gone.origin || problem.plugin === plugin.name),
    );
    if (troubled && gone === plugin.serving) return true;
    if (!successors.some(ready)) {
      const overtaken = plugin.serving !== gone && plugin.serving?.progress === 'loaded';
      return successors.length > 0 && (!overtaken || this.#isLastFor(plugin, gone));
    }
    return this.#isLastFor(plugin, gone);
  }

  #isLastFor(plugin: Plugin, gone: Version): boolean {
    return this.versions.some(({ manifest, dependencies }) => {
      const range = manifest.requires.plugins[plugin.name];
      if (range === undefined || dependencies.get(plugin.name) !== gone) return false;
      return !matching(plugin, range).some((other) => other !== gone && other.sound);
    });
  }
}
