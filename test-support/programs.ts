import { accessSync, constants } from 'node:fs';
import { delimiter, join } from 'node:path';
import type { TestContext } from 'vitest';

/** The full path of the first of these programs that is on PATH. */
export function findProgram(...names: string[]): string | undefined {
  const folders = [...(process.env.PATH ?? '').split(delimiter), '/usr/sbin'];
  return names.flatMap((name) => folders.map((folder) => join(folder, name))).find(isExecutable);
}

/** Skips the test with the reason, or fails it when `CI=true`. */
export function missing(context: Pick<TestContext, 'skip'>, reason: string): never {
  if (process.env.CI === 'true') throw new Error(`${reason}, and CI skips nothing`);
  return context.skip(reason);
}

/** The path of a program that the test cannot do without. */
export function needProgram(context: Pick<TestContext, 'skip'>, ...names: string[]): string {
  return findProgram(...names) ?? missing(context, `${names.join(' or ')} is not on PATH`);
}

/** A Node of version 22 or later: this one, or the one that `TOOLYARD_TEST_NODE` names. */
export function needNewNode(context: Pick<TestContext, 'skip'>): string {
  if (Number.parseInt(process.versions.node, 10) >= 22) return process.execPath;
  return (
    process.env.TOOLYARD_TEST_NODE ??
    missing(context, 'Node 22 or later is needed: set TOOLYARD_TEST_NODE to its path')
  );
}

function isExecutable(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return true;
  } catch {
    return false;
  }
}
