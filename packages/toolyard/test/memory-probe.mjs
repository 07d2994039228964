// Loaded into a process under test. Answers each message with the MiB that it holds, in and outside the heap.
process.on('message', () => {
  globalThis.gc();
  // Buffers are freed after the collection that finds them unused.
  setImmediate(() => {
    globalThis.gc();
    const { heapUsed, external } = process.memoryUsage();
    process.send((heapUsed + external) / 2 ** 20);
  });
});
