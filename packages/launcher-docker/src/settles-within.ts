/** How long a process has to end after its input does, and again after TERM. */
export const GRACE_MS = 2000;

/** Whether the promise settles in time. */
export async function settlesWithin(promise: Promise<unknown>, ms: number): Promise<boolean> {
  let timer: NodeJS.Timeout | undefined;
  const late = new Promise<false>((resolve) => {
    timer = setTimeout(resolve, ms, false);
  });
  const settled = Promise.allSettled([promise]).then(() => true);
  return Promise.race([settled, late]).finally(() => clearTimeout(timer));
}
