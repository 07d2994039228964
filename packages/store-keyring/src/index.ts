export { type KeyringSecretStoreOptions, keyringSecretStore } from './keyring.js';
export {
  type SystemSecretStore,
  type SystemSecretStoreOptions,
  systemSecretStore,
} from './system-secret-store.js';
