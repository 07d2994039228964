export { type RedisStore, type RedisStoreOptions, redisStore } from './redis-store.js';
export { storeSection } from './store-section.js';
