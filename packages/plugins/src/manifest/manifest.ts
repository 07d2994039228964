import type { JsonObject, ToolAnnotations } from '@toolyard/core';

/** How a plugin is run. Paths are relative to its folder. */
export type PluginRun = { module: string } | { command: string[] } | { url: string };

/** A checked manifest with its defaults filled in. Times are in seconds. */
export interface PluginManifest {
  /** `namespace.name`, offered as the tool `namespace__name`. */
  name: string;
  version: string;
  api: 1;
  description: string;
  title?: string;
  not_for?: string;
  annotations?: ToolAnnotations;
  input: JsonObject;
  output?: JsonObject;
  errors: Record<string, { code: number; retry: boolean; message?: string }>;
  requires: { config: string[]; services: string[]; plugins: Record<string, string> };
  needs: Record<string, string>;
  limits: { timeout: number; memory_mb: number; concurrency: number };
  run: PluginRun;
}

/** Something that keeps a plugin from being used. */
export interface PluginProblem {
  /** Whole in itself: it begins with the file and line where there are any. */
  message: string;
  /** The plugin's name, if that much could be read. */
  plugin?: string;
  /** Where the problem was found. */
  file?: string;
  /** Counted from 1. */
  line?: number;
}

/** What checking a plugin found. There is a manifest exactly when there are no problems. */
export interface PluginCheck {
  /** With its defaults filled in. */
  manifest?: PluginManifest;
  /** Each with its file and, if it has one, its line. */
  problems: PluginProblem[];
}

export const MANIFEST_FILES = ['plugin.yaml', 'plugin.yml', 'plugin.json'];

export function problemAt(file: string, line: number | undefined, text: string): PluginProblem {
  return { file, line, message: `${line ? `${file}:${line}` : file}: ${text}` };
}

export function splitName(name: string): { namespace: string; local: string } {
  const dot = name.indexOf('.');
  return { namespace: name.slice(0, dot), local: name.slice(dot + 1) };
}
