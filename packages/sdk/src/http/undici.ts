// The build puts undici itself into this file: see tsup.config.mjs.
export { Agent, buildConnector, fetch, Pool, ProxyAgent, Socks5ProxyAgent } from 'undici';
