import { expect, test } from 'vitest';
import { newDesk } from './desk.js';
import { follow } from './follow.js';
import { stepsOf } from './steps.js';

const PAGE = `Save this as \`~/bin/greet.sh\`:

~~~bash
echo "Hello, $1 ($$)."
echo 'One more line.' >&2
exit "$2"
~~~

~~~sh
mkdir work && cd work
export NAME=reader
~~~

~~~console
$ bash ~/bin/greet.sh "$NAME" 0
Hello, reader (…).
One more line.
$ bash ~/bin/greet.sh "$(basename "$PWD")" 3
Hello, work (…).
…
$ echo $?
3
$ (echo Ready.; exec tail -f /dev/null) &
Ready.
$ kill $!
~~~
`.replaceAll('~~~', '```');

const followPage = async (page: string) => follow(stepsOf(page), await newDesk());

test('a page that is right can be followed', () => followPage(PAGE));

test.for<[string, string, string, RegExp]>([
  ['a file with a mistake', 'echo "Hello', 'echo "Hullo', /^Line 15: .*Hullo.*page shows/s],
  ['a file under another name', '`~/bin/greet.sh`', '`greet.sh`', /exited with 127/],
  ['a step left out', 'export NAME=reader\n', '', /printed:\nHello, {2}\(/],
  ['a command that fails', 'mkdir work && ', '', /^Line 10: cd work\nexited with 1/],
  ['a failure inside a pipe', 'mkdir work', 'false | mkdir work', /exited with 1/],
  ['a failure that is not shown', '$ echo $?\n3\n', '', /exited with 3/],
  ['another status', '$?\n3', '$?\n1', /printed:\n3/],
  ['a line left out of the output', ').\nOne more line.\n', '…\n', /printed:.*One more line/s],
  ['a line that is not printed', '$ kill $!\n', '$ kill $!\nStopped.\n', /page shows:\nStopped/],
  ['a job that prints something else', '\nReady.', '\nListening.', /printed:\nReady/],
  ['a command that ends the shell', 'export NAME=reader', 'exit', /The shell ended/],
  ['a block that nothing would run', 'Save this as', 'Look at', /^Line 3: .*no file is named/],
  ['output with no command', '```console\n', '```console\nHello.\n', /has no command/],
])('a page with %s cannot', async ([, right, wrong, error]) => {
  expect(PAGE).toContain(right);
  await expect(followPage(PAGE.replace(right, () => wrong))).rejects.toThrow(error);
});
