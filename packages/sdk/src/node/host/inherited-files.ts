import { readdirSync, readFileSync } from 'node:fs';
import { hasCode } from '../../error-code.js';

const O_CLOEXEC = 0o2000000;

/**
 * On Linux, the file descriptors from 3 up that every child would get. They are the ones that the
 * host's own parent left open, and may be a terminal or a socket. Node opens no such one itself.
 */
export function inheritedFiles(): number[] {
  return readdirSync('/proc/self/fdinfo')
    .map(Number)
    .filter((descriptor) => {
      try {
        const info = descriptor > 2 ? readFileSync(`/proc/self/fdinfo/${descriptor}`, 'utf8') : '';
        const flags = /^flags:\s*(\d+)/m.exec(info)?.[1];
        return flags !== undefined && (Number.parseInt(flags, 8) & O_CLOEXEC) === 0;
      } catch (error) {
        if (hasCode(error, 'ENOENT')) return false;
        throw error;
      }
    });
}
