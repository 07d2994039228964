import { existsSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join, resolve } from 'node:path';
import type { Config } from '@toolyard/config';
import { valuesOf, withValues } from '@toolyard/config/values';

const PATH = /^(?:plugins\.(?:paths|scan)(?:\.\d+)?|guards\.malware\.offline)$/;
const TRANSPORT = /^transports(?:\.\d+(?:\.package)?)?$/;

/** The sections with whole paths in place of those that count from the config file's folder. */
export function portableSections(
  sections: Config['sections'],
  baseFolder: string,
): Config['sections'] {
  const whole = valuesOf(sections).flatMap((it) => {
    const { value } = it;
    const place = it.path.join('.');
    if (typeof value !== 'string' || /^(?:$|~(?:$|[/\\]))/.test(value)) return [];
    const isTransport = TRANSPORT.test(place);
    if (PATH.test(place) || (isTransport && value.startsWith('.'))) {
      return { ...it, value: resolve(baseFolder, value) };
    }
    return isTransport ? { ...it, value: packageFolder(value, baseFolder) ?? value } : [];
  });
  return withValues(sections, whole);
}

/** A package is looked for in and above the config's folder, so another folder may not find it. */
function packageFolder(name: string, baseFolder: string): string | undefined {
  return createRequire(join(baseFolder, 'package.json'))
    .resolve.paths(name)
    ?.map((folder) => join(folder, name))
    .find((folder) => existsSync(join(folder, 'package.json')));
}
