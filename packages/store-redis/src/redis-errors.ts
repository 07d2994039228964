import { messageOf, ToolyardError } from '@toolyard/core';

/** Before Redis 7, a script's error has the code of the refusal in its middle, after a dash. */
const REPLY_CODE = /^ERR Error running script.*? -([A-Z]+) |^([A-Z]+) /;
/** After these, the address may lead to another server than this connection does, or log in anew. */
const WRONG_SERVER = ['READONLY', 'MASTERDOWN', 'LOADING', 'NOAUTH'];

const CLUSTER =
  'It is a node of a Redis Cluster, which this store does not support. Use a server or an endpoint without cluster mode.';
const REPLICA =
  "It is a replica. That passes if a failover is under way; otherwise use the primary's address.";
const LOGIN = 'Check the user and the password in the URL, and percent-encode special characters.';
const ADVICE = new Map([
  ['READONLY', REPLICA],
  ['MASTERDOWN', REPLICA],
  ['LOADING', 'It is starting, and is used again as soon as it has loaded its data.'],
  ['MOVED', CLUSTER],
  ['ASK', CLUSTER],
  ['CLUSTERDOWN', CLUSTER],
  ['NOAUTH', LOGIN],
  ['WRONGPASS', LOGIN],
  ['NOPERM', "Allow the user GET, SET, DEL and EVAL on the keys with the store's prefix."],
  ['OOM', 'Give it more memory, or remove keys.'],
  ['BUSY', "Another client's script is holding it up. Wait, or run SCRIPT KILL."],
  ['MISCONF', 'Its log says why it cannot save.'],
  ['NOREPLICAS', 'It takes writes again when enough of its replicas are back.'],
]);

/** The code with which the server refused a command, which it has then not run. */
export function refusalCode(error: unknown): string | undefined {
  if (!(error instanceof Error) || error.name !== 'ReplyError') return undefined;
  const [, inScript, plain] = REPLY_CODE.exec(error.message) ?? [];
  return inScript ?? plain;
}

/** Whether a command was refused in a way that a new connection may cure, as after a failover. */
export function needsNewConnection(error: unknown): boolean {
  return WRONG_SERVER.includes(refusalCode(error) ?? '');
}

/** The client's errors carry their command, which may be AUTH, so none is kept as the cause. */
export function unavailable(url: URL, cause: unknown): ToolyardError {
  const code = cause instanceof Error && 'code' in cause ? String(cause.code) : 'no connection';
  // A server quotes the arguments of a command that it does not know.
  const reason = (messageOf(cause) || code).replace(/, with args beginning with.*|\.?\s*$/s, '');
  const advice =
    ADVICE.get(refusalCode(cause) ?? '') ??
    (/SELF_SIGNED|UNABLE_TO_(GET_ISSUER|VERIFY)/.test(code)
      ? "Name the file with its authority's certificate in NODE_EXTRA_CA_CERTS."
      : "Check that it runs, and the store's URL.");
  return new ToolyardError(
    'UNAVAILABLE',
    `Redis at ${url.host} cannot be used: ${reason}. ${advice}`,
  );
}
