/** Why the proxy made no connection. The server is told the message, so it holds no secret. */
export class NotConnected extends Error {
  /** The status of the proxy's answer. */
  readonly status: number;

  constructor(status: number, message: string) {
    super(message);
    this.status = status;
  }
}
