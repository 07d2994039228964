/** The proxy's whole answer to a CONNECT that it allows. */
export const ESTABLISHED = 'HTTP/1.1 200 Connection established\r\n\r\n';
