import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';

test('the demo lists three real servers, reads a file and shows progress', async () => {
  const { stdout } = await promisify(execFile)(process.execPath, ['examples/demo/demo.mjs']);
  expect(stdout).toMatch(
    /everything__echo.*filesystem__read_text_file.*memory__read_graph.*MIT License.*1\/5.*5\/5.*have stopped/s,
  );
});
