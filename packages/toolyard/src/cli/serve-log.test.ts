import { ExtensionManager } from '@toolyard/core';
import { stdio } from '@toolyard/transport-stdio';
import { expect, test, vi } from 'vitest';
import { Output } from './output.js';
import { ServeLog } from './serve-log.js';

test("an instance's line names its owner, and a missing credential is no error", async () => {
  await using manager = new ExtensionManager({ transports: [stdio()] });
  const output = new Output();
  const error = vi.spyOn(output, 'error').mockReturnValue();
  const note = vi.spyOn(output, 'note').mockReturnValue();
  new ServeLog(output, undefined).start(manager, undefined);
  const entry = { type: 'stdio', cmd: 'no-such-program' };
  await manager.addExtension({ ...entry, name: 'a', per: 'caller' });
  await manager.addExtension({ ...entry, name: 'b', envs: { T: '${caller:T}' } });
  await manager.listTools({ caller: { id: 'u1\nerror: \u202e' } });
  const whose = 'for caller "u1\\nerror: \\u{202e}"';
  expect(error.mock.calls).toEqual([[expect.stringContaining(`a ${whose} (`)]]);
  expect(note.mock.calls).toEqual([[expect.stringContaining(`b ${whose} (AUTH_REQUIRED)`)]]);
});
