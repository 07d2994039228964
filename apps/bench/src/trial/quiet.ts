const IDLE_MS = 50;
const MOST_IDLE_WAITS = 60;

/** Waits for what a start leaves to do, such as saving its lists. */
export async function untilIdle(): Promise<void> {
  for (let waits = 0; waits < MOST_IDLE_WAITS; waits++) {
    const before = process.cpuUsage();
    await new Promise((resolve) => setTimeout(resolve, IDLE_MS));
    const { user, system } = process.cpuUsage(before);
    if ((user + system) / 1000 < IDLE_MS / 20) return;
  }
}

/** The bytes of heap in use after a collection. */
export function heapKept(): number {
  if (!globalThis.gc) throw new Error('A trial needs the Node option --expose-gc.');
  globalThis.gc();
  return process.memoryUsage().heapUsed;
}
