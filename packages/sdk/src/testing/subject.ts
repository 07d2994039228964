import type { ExtensionConfig, ManagerOptions, Transport } from '@toolyard/core';

/** What one case of the contract suite runs on. */
export interface ContractSubject {
  /** The transport under test. */
  transport: Transport;
  /** An entry of its type whose extension offers the tools of `contractTools`. */
  config: ExtensionConfig;
  /** How many processes, connections or sessions are alive behind the extension now, or else its open requests. */
  running(): number | Promise<number>;
  /** More options for the manager, such as a launcher or an environment. */
  options?: Omit<ManagerOptions, 'transports'>;
  /** Ends what the factory started. It runs after the manager has closed, also on failure. */
  dispose?(): unknown;
}
