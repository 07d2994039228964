// The build puts undici itself into this file: see tsup.config.mjs.
export { Agent, fetch, Pool, ProxyAgent } from 'undici';
