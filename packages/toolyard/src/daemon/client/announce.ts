import type { Caller } from '@toolyard/core';
import { messageOf } from '@toolyard/core/errors';
import { recordPaths } from '../record.js';
import { Connection } from './connection.js';

/** Tells every daemon that secrets, approvals or a login have changed, since all configs share those. */
export async function announceChange(
  change: { login?: string | undefined; caller?: Caller | undefined },
  warn: (text: string) => void,
): Promise<void> {
  const tell = async (path: string): Promise<void> => {
    try {
      const connection = await Connection.open(path);
      await connection?.ask({ for: 'changed', ...change });
      connection?.close();
    } catch (error) {
      warn(`A daemon has not heard of this change. ${messageOf(error)}`);
    }
  };
  await Promise.all(recordPaths().map(tell));
}
