import { getHeapStatistics } from 'node:v8';

/** Makes a function that gives the processor time since it was last asked, and the memory now held. */
export function usageMeter(): () => { cpuMs: number; memoryBytes: number } {
  let spent = 0;
  return () => {
    // One reading a call is enough, because a worker serves one call at a time.
    const { user, system } = process.cpuUsage();
    const { used_heap_size, external_memory } = getHeapStatistics();
    const cpuMs = (user + system - spent) / 1000;
    spent = user + system;
    return { cpuMs, memoryBytes: used_heap_size + external_memory };
  };
}
